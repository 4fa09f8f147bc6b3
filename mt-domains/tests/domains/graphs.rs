use std::collections::BTreeSet;

use mt_core::prelude::*;
use mt_domains::graphs::{graphs, multigraphs, relabel_nodes, reorder_edges, reverse_edges};
use petgraph::graph::{DiGraph, UnGraph};
use petgraph::visit::EdgeRef;
use petgraph::{EdgeType, Graph};

use crate::{follow_ups, violations};

fn path() -> DiGraph<char, u8> {
    let mut graph = Graph::new();
    let [a, b, c] = ['a', 'b', 'c'].map(|name| graph.add_node(name));
    graph.extend_with_edges([(a, b, 1), (b, c, 2)]);
    graph
}

/// The nodes and then the edges, by name and in the order of their indices.
fn written<Ty: EdgeType>(graph: &Graph<char, u8, Ty>) -> String {
    let edges = graph
        .edge_references()
        .map(|edge| format!(" {}{}{}", graph[edge.source()], edge.weight(), graph[edge.target()]));
    String::from_iter(graph.node_weights()) + &String::from_iter(edges)
}

fn changed(transform: Transform<DiGraph<char, u8>>, graph: &DiGraph<char, u8>) -> Vec<String> {
    Vec::from_iter(BTreeSet::from_iter(follow_ups(transform, graph).iter().map(written)))
}

#[test]
fn each_transform_changes_one_thing() {
    let orders = ["acb", "bac", "bca", "cab", "cba"];
    assert_eq!(changed(relabel_nodes(), &path()), orders.map(|order| format!("{order} a1b b2c")));
    assert_eq!(changed(reorder_edges(), &path()), ["abc b2c a1b"]);
    assert_eq!(changed(reverse_edges(), &path()), ["abc b1a c2b"]);
}

#[test]
fn a_graph_that_cannot_change_is_skipped() {
    let lone_loop = DiGraph::from_edges([(0, 0, 1)]);
    for transform in [relabel_nodes(), reorder_edges(), reverse_edges()] {
        assert_eq!(changed(transform, &lone_loop), [""; 0]);
    }
}

#[test]
fn only_multigraphs_have_loops_and_parallel_edges() {
    let ends = |graph: UnGraph<usize, ()>| {
        let ends = graph.edge_references().map(|edge| graph[edge.source()] + graph[edge.target()]);
        Vec::from_iter(ends)
    };
    let simple = graphs(0..=2, 2, just(())).samples(1).take(500).map(ends);
    assert_eq!(BTreeSet::from_iter(simple), [vec![], vec![1]].into());
    // The sum of the names tells the three possible edges apart: none, one of them, or two.
    let multi = multigraphs(0..=2, 2, just(())).samples(1).take(500).map(ends);
    assert_eq!(BTreeSet::from_iter(multi).len(), 1 + 3 + 9);
}

#[metamorphic(input = graphs(1..=12, 30, 0..100), transform = reverse_edges(), should_fail)]
fn most_successors(graph: &DiGraph<usize, u8>) -> Option<usize> {
    graph.node_indices().map(|node| graph.neighbors(node).count()).max()
}

#[metamorphic(input = graphs(1..=12, 30, 0..100), transform = relabel_nodes(), should_fail)]
fn first_is_a_dead_end(graph: &DiGraph<usize, u8>) -> bool {
    graph.neighbors(0.into()).next().is_none()
}

#[metamorphic(input = graphs(1..=12, 30, 0..100), transform = reorder_edges(), should_fail)]
fn first_successors(graph: &DiGraph<usize, u8>) -> Vec<Option<usize>> {
    graph.node_indices().map(|node| graph.neighbors(node).next().map(|next| graph[next])).collect()
}

#[test]
fn a_failure_shrinks_to_the_fewest_nodes_and_edges() {
    for (function, nodes, edges) in
        [("most_successors", 3, 2), ("first_is_a_dead_end", 2, 1), ("first_successors", 3, 2)]
    {
        let relation = mt_core::registry::iter().find(|found| found.test().contains(function));
        for outcome in violations(|settings| relation.unwrap().run_with(settings)) {
            let size = format!("node_count: {nodes}, edge_count: {edges},");
            assert!(outcome.source().unwrap().contains(&size), "{outcome}");
        }
    }
}
