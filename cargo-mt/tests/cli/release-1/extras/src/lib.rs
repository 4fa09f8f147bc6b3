//! The optional features that build other crates.

#![cfg(test)]

use mt_core::prelude::*;
use mt_domains::graphs::{graphs, multigraphs, relabel_nodes, reorder_edges, reverse_edges};
use petgraph::graph::{DiGraph, UnGraph};

#[metamorphic(input = from_strategy("[A-Z]{2}[0-9]"), transform = reverse(), relation = |a, b| (a, b) == (3, 3))]
fn length(code: &str) -> usize {
    code.len()
}

#[metamorphic(input = from_arbitrary::<[u8; 4]>(), transform = permute())]
fn largest(bytes: [u8; 4]) -> Option<u8> {
    bytes.into_iter().max()
}

#[test]
fn a_strategy_shrinks() {
    let holds = Relation::new(|small: &bool, _: &bool| *small);
    let outcome = Check::new(from_strategy(0..1000u32), identity(), |n| n < 500, holds).run();
    assert_eq!(outcome.source(), Some("500"));
}

#[metamorphic(input = multigraphs(1..=6, 9, just(())), relation = same_elements(),
    transform = [relabel_nodes(), reorder_edges()])]
#[metamorphic(input = multigraphs(1..=6, 9, just(())), relation = same_elements(), transform = reverse_edges(), should_fail)]
fn dead_ends(graph: &DiGraph<usize, ()>) -> Vec<usize> {
    graph.externals(petgraph::Outgoing).map(|node| graph[node]).collect()
}

#[test]
fn a_simple_graph_has_no_loops_or_parallel_edges() {
    let edges =
        graphs(just(3), 9, 1..5).samples(1).take(1000).map(|it: UnGraph<_, u8>| it.edge_count());
    assert_eq!(edges.max(), Some(3));
}
