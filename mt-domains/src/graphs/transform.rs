//! Transforms that write the same graph in another way, or turn it around.

use mt_core::prelude::*;
use petgraph::graph::{IndexType, NodeIndex};
use petgraph::{EdgeType, Graph};

/// Permutes the indices of the nodes. Each keeps its weight and its edges.
///
/// ```
/// # use mt_core::prelude::*;
/// # use mt_domains::graphs::relabel_nodes;
/// let mut graph = petgraph::Graph::<char, ()>::new();
/// let (first, _) = (graph.add_node('a'), graph.add_node('b'));
///
/// let follow_ups = from_fn(|rng| relabel_nodes().apply(graph.clone(), rng));
/// assert_eq!(follow_ups.samples(1).next().unwrap()[first], 'b');
/// ```
pub fn relabel_nodes<N, E, Ty: EdgeType, Ix: IndexType>() -> Transform<Graph<N, E, Ty, Ix>> {
    Transform::new(|graph: Graph<N, E, Ty, Ix>, rng| {
        assume(graph.node_count() > 1);
        let (nodes, edges) = graph.into_nodes_edges();
        let mut graph = Graph::with_capacity(nodes.len(), edges.len());
        let mut moved = vec![NodeIndex::end(); nodes.len()];
        for (old, node) in permute().apply(Vec::from_iter(nodes.into_iter().enumerate()), rng) {
            moved[old] = graph.add_node(node.weight);
        }
        for edge in edges {
            graph.add_edge(moved[edge.source().index()], moved[edge.target().index()], edge.weight);
        }
        graph
    })
}

/// Adds the edges in another order, which is the order in which algorithms meet them.
///
/// ```
/// # use mt_core::prelude::*;
/// # use mt_domains::graphs::reorder_edges;
/// let graph = petgraph::Graph::<(), char>::from_edges([(0, 1, 'a'), (1, 2, 'b')]);
///
/// let follow_ups = from_fn(|rng| reorder_edges().apply(graph.clone(), rng));
/// assert_eq!(String::from_iter(follow_ups.samples(1).next().unwrap().edge_weights()), "ba");
/// ```
pub fn reorder_edges<N, E, Ty: EdgeType, Ix: IndexType>() -> Transform<Graph<N, E, Ty, Ix>> {
    Transform::new(|graph: Graph<N, E, Ty, Ix>, rng| {
        assume(graph.edge_count() > 1);
        let (nodes, edges) = graph.into_nodes_edges();
        let mut graph = Graph::with_capacity(nodes.len(), edges.len());
        for node in nodes {
            graph.add_node(node.weight);
        }
        for edge in permute().apply(edges, rng) {
            graph.add_edge(edge.source(), edge.target(), edge.weight);
        }
        graph
    })
}

/// Exchanges the ends of every edge. An undirected graph stays the same graph.
///
/// ```
/// # use mt_core::prelude::*;
/// # use mt_domains::graphs::reverse_edges;
/// let graph = petgraph::Graph::<(), ()>::from_edges([(0, 1)]);
///
/// let follow_ups = from_fn(|rng| reverse_edges().apply(graph.clone(), rng));
/// assert!(follow_ups.samples(1).next().unwrap().contains_edge(1.into(), 0.into()));
/// ```
pub fn reverse_edges<N, E, Ty: EdgeType, Ix: IndexType>() -> Transform<Graph<N, E, Ty, Ix>> {
    Transform::new(|mut graph: Graph<N, E, Ty, Ix>, _| {
        assume(graph.raw_edges().iter().any(|edge| edge.source() != edge.target()));
        graph.reverse();
        graph
    })
}
