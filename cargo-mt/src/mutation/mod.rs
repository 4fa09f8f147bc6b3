//! Mutation analysis: `cargo-mutants` plants the faults, and the relations alone judge them.

mod judge;
mod matrix;
mod mutants;

pub use judge::{Baseline, JUDGE, judge};
pub use matrix::{Analysis, Function, Kill};
pub use mutants::{Mutant, Mutator};

/// The file in `target/mt` with the latest [`Analysis`].
pub const FILE_NAME: &str = "score.json";
