//! What the prover is told: how the crate was built, and how far to go.

use std::path::PathBuf;
use std::time::Duration;

/// A crate of edition 2018 or later, whose tests have been compiled.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its first file, such as `src/lib.rs`.
    pub root: PathBuf,
    /// The folder that paths are shown from.
    pub base: PathBuf,
    /// The features that were on.
    pub features: Vec<String>,
    /// Whether `debug_assert!` was on.
    pub debug_assertions: bool,
    /// The bits of a `usize`.
    pub pointer_width: u32,
}

/// The bounds of a proof.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The most items of a generated vector.
    pub length: usize,
    /// The most rounds of a loop, and the deepest recursion.
    pub rounds: usize,
    /// The time in which to decide.
    pub time: Duration,
    /// The time for making a counterexample small, and again for finding its condition.
    pub explaining: Duration,
}
