//! What the prover is told: the code, the relation, and how far to go.

use std::path::Path;
use std::time::Duration;

use crate::llvm::Program;
use crate::unknown::Unknown;

/// A relation of a test binary.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// The IR of the binary.
    pub program: &'a Program,
    /// The name that the test harness prints.
    pub test: &'a str,
    /// The root of the workspace. Lines are shown from there, and only those that lie within it.
    pub base: &'a Path,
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

impl Limits {
    pub(crate) fn out_of_time(&self) -> Unknown {
        Unknown(format!("no answer within {:?}; see `--timeout`", self.time))
    }
}
