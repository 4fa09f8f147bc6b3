//! Random graphs.

use mt_core::prelude::*;
use petgraph::graph::NodeIndex;
use petgraph::{EdgeType, Graph};

/// Graphs without loops or parallel edges, directed or not as the function's signature says.
///
/// Each has a drawn number of `nodes`, named from 0, and up to `most_edges` edges with drawn
/// `weights`. It shrinks to fewer edges and nodes.
///
/// ```
/// # use mt_core::prelude::*;
/// # use mt_domains::graphs::graphs;
/// use petgraph::graph::UnGraph;
///
/// let most = graphs(just(3), 9, 1..5).samples(1).take(100).map(|g: UnGraph<_, u8>| g.edge_count()).max();
/// assert_eq!(most, Some(3));
/// ```
pub fn graphs<W: Generator, Ty: EdgeType>(
    nodes: impl Generator<Value = usize>,
    most_edges: usize,
    weights: W,
) -> impl Generator<Value = Graph<usize, W::Value, Ty>> {
    admitting(nodes, most_edges, weights, |graph, a, b| a != b && !graph.contains_edge(a, b))
}

/// Like [`graphs`], with loops and parallel edges.
///
/// ```
/// # use mt_core::prelude::*;
/// # use mt_domains::graphs::multigraphs;
/// use petgraph::graph::UnGraph;
///
/// let most = multigraphs(just(3), 9, 1..5).samples(1).take(100).map(|g: UnGraph<_, u8>| g.edge_count()).max();
/// assert_eq!(most, Some(9));
/// ```
pub fn multigraphs<W: Generator, Ty: EdgeType>(
    nodes: impl Generator<Value = usize>,
    most_edges: usize,
    weights: W,
) -> impl Generator<Value = Graph<usize, W::Value, Ty>> {
    admitting(nodes, most_edges, weights, |_, _, _| true)
}

type Admits<E, Ty> = fn(&Graph<usize, E, Ty>, NodeIndex, NodeIndex) -> bool;

fn admitting<W: Generator, Ty: EdgeType>(
    nodes: impl Generator<Value = usize>,
    most_edges: usize,
    weights: W,
    admits: Admits<W::Value, Ty>,
) -> impl Generator<Value = Graph<usize, W::Value, Ty>> {
    from_fn(move |rng| {
        let mut graph = Graph::default();
        let nodes: Vec<_> = (0..rng.draw(&nodes)).map(|name| graph.add_node(name)).collect();
        if nodes.is_empty() {
            return graph;
        }
        // A range would lean to repeats, which make mostly loops and parallel edges.
        let end = one_of(nodes);
        for (a, b, weight) in rng.draw(vecs((&end, &end, &weights), ..=most_edges)) {
            if admits(&graph, a, b) {
                graph.add_edge(a, b, weight);
            }
        }
        graph
    })
}
