//! All shortest paths: how a graph is written down cannot matter, and parts of answers are answers.
//!
//! Renumber the nodes or reorder the edges, and the paths stay. Then take a stop X from a path that
//! was returned from A to B: every shortest way to X, joined to every shortest way on from X, must
//! have been returned too. Those follow-ups are drawn from the source's `#[output]`.

use std::collections::BTreeSet;

use mt_core::prelude::*;
use mt_domains::graphs::{graphs, relabel_nodes, reorder_edges, reverse_edges};
use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

/// Towns have names, which stay when their indices change. Roads have lengths.
type Map = UnGraph<Town, u32>;
type Town = usize;
type Paths = BTreeSet<Vec<Town>>;

/// Few lengths make many ties.
fn trips() -> impl Generator<Value = (Map, Town, Town)> {
    (graphs(4..=8, 20, 1..=2), just(0), just(1))
}

#[metamorphic(input = trips(), name = relabel, transform = (relabel_nodes(), identity(), identity()))]
#[metamorphic(input = trips(), name = reorder, transform = (reorder_edges(), identity(), identity()))]
#[metamorphic(input = trips(), name = flip, transform = (reverse_edges(), identity(), identity()))]
#[metamorphic(input = trips(), name = way_back, transform = |map, a, b| (map, b, a),
    expect = |paths| paths.into_iter().map(|path| path.into_iter().rev().collect()).collect())]
#[metamorphic(input = trips(), name = via, given(x = |_, _, _, #[output] paths| stops(paths)),
    transform = [|map, a, _| (map, a, x), |map, _, b| (map, x, b)], relation = has_every_join)]
fn shortest_paths(map: &Map, from: Town, to: Town) -> Paths {
    search(map, from, to, |_| true)
}

/// Enters no town twice, as a search for one path would. Paths that meet before the end are lost.
#[metamorphic(input = trips(), name = via, given(x = |_, _, _, #[output] paths| stops(paths)),
    transform = [|map, a, _| (map, a, x), |map, _, b| (map, x, b)], relation = has_every_join,
    cases = 5000, should_fail)]
fn faulty_shortest_paths(map: &Map, from: Town, to: Town) -> Paths {
    let mut seen = BTreeSet::new();
    search(map, from, to, |town| town == to || seen.insert(town))
}

/// The towns between the ends of the paths.
fn stops(paths: Paths) -> impl Generator<Value = Town> {
    let stops: Vec<Town> =
        paths.iter().flat_map(|path| &path[1..path.len() - 1]).copied().collect();
    assume(!stops.is_empty());
    one_of(stops)
}

fn has_every_join(all: Paths, there: Paths, onward: Paths) {
    assert!(!there.is_empty() && !onward.is_empty(), "a part of a path was not found");
    for path in there.iter().flat_map(|a| onward.iter().map(move |b| [a, &b[1..]].concat())) {
        assert!(all.contains(&path), "{path:?} is missing");
    }
}

/// Follows every road that brings the goal nearer by its whole length.
fn search(map: &Map, from: Town, to: Town, mut enters: impl FnMut(Town) -> bool) -> Paths {
    let index = |town| -> NodeIndex { map.node_indices().find(|&at| map[at] == town).unwrap() };
    let left = dijkstra(map, index(to), None, |road| *road.weight());
    let (mut paths, mut open) = (Paths::new(), vec![(index(from), vec![from])]);
    while let Some((at, path)) = open.pop() {
        for road in map.edges(at) {
            let (next, length) = (road.target(), road.weight());
            if left.get(&next).is_some_and(|rest| rest + length == left[&at]) && enters(map[next]) {
                open.push((next, [&path[..], &[map[next]]].concat()));
            }
        }
        if map[at] == to {
            paths.insert(path);
        }
    }
    paths
}
