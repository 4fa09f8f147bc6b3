//! Generators and transforms for [`petgraph::Graph`].
//!
//! A node's weight is its name. Transforms change the indices and keep the names, so a function
//! that takes and returns names needs no `expect`.
//!
//! ```test_harness
//! use mt_core::metamorphic;
//! use mt_domains::graphs::{graphs, relabel_nodes};
//! use petgraph::graph::DiGraph;
//!
//! #[metamorphic(input = graphs(1..=6, 9, just(())), transform = relabel_nodes(), relation = same_elements())]
//! fn dead_ends(graph: &DiGraph<usize, ()>) -> Vec<usize> {
//!     graph.externals(petgraph::Outgoing).map(|node| graph[node]).collect()
//! }
//! ```
//!
//! A `Graph` has no `==`, so no case counts as trivial. In its place, each transform skips a graph
//! that is too small for it to change.

mod generate;
mod transform;

pub use generate::{graphs, multigraphs};
pub use transform::{relabel_nodes, reorder_edges, reverse_edges};
