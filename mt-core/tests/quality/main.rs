//! How well the engine finds and shrinks. The benchmarks run the same problems beside the peers.

mod false_alarms;
mod finding;
mod guidance;
mod problems;
mod robustness;
mod search_tree;
mod selection;
mod shrinking;
mod simulation;
