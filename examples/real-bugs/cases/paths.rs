//! What both bugs of `pathfinding` share.

use mt_core::prelude::*;

/// From, to and weight.
pub type Edges = Vec<(u8, u8, u32)>;

/// Directed graphs of a few nodes, without loops or parallel edges.
pub fn graphs(nodes: u8, heaviest: u32) -> impl Generator<Value = Edges> {
    let pairs = (0..nodes)
        .flat_map(|from| (0..nodes).map(move |to| (from, to)))
        .filter(|(from, to)| from != to);
    vecs((one_of(pairs), 1..=heaviest), ..=20).map(|mut edges| {
        edges.sort_by_key(|&(ends, _)| ends);
        edges.dedup_by_key(|&mut (ends, _)| ends);
        edges.into_iter().map(|((from, to), weight)| (from, to, weight)).collect()
    })
}

/// Each edge turned around, and the nodes 0 and 1 exchanged.
pub fn reversed(edges: Edges) -> Edges {
    let renamed = |node: u8| if node < 2 { 1 - node } else { node };
    edges.into_iter().map(|(from, to, weight)| (renamed(to), renamed(from), weight)).collect()
}

/// The costs of the `k` cheapest paths from 0 to 1.
pub fn costs(edges: &[(u8, u8, u32)], k: usize) -> Vec<u32> {
    let successors = |node: &u8| {
        Vec::from_iter(edges.iter().filter(|edge| edge.0 == *node).map(|edge| (edge.1, edge.2)))
    };
    pathfinding::prelude::yen(&0, successors, |node| *node == 1, k)
        .into_iter()
        .map(|(_, cost)| cost)
        .collect()
}
