//! Holds the interpreter and the whole prover against what rustc makes of the same code.

mod crates;
mod differential;
mod exhaustive;
mod panics;
mod programs;
mod scratch;
