//! How well the engine finds and shrinks. The benchmarks run the same problems beside the peers.

mod finding;
mod problems;
mod robustness;
mod search_tree;
mod selection;
mod shrinking;
