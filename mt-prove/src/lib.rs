//! Semi-proving: decides a metamorphic relation for all inputs, or says which inputs break it.
//!
//! It serves `cargo mt prove`, which pins its version. It has no stable interface.
//!
//! The code flows one way. `llvm` reads the IR that rustc has written for a test binary. `machine` runs
//! a case of it on symbols, with `facts` to prune its paths, and leaves formulas of `terms`. `decide`
//! puts those to the `solver`, and `explain` makes a failure readable. Each of them may stop with an
//! `unknown`, and none may guess.

#![doc(hidden)]

mod answer;
mod decide;
mod explain;
mod facts;
mod llvm;
mod machine;
mod request;
mod solver;
mod terms;
mod unknown;

use std::{io, thread};

pub use answer::{Answer, Condition, Counterexample, Decision, Proof};
pub use llvm::Program;
pub use request::{Limits, Target};

/// The machine recurses as the user's code does, and a formula is as deep as its loops are long.
const STACK_BYTES: usize = 1 << 30;

/// Decides a relation.
///
/// Run the answer's case on the binary before it is told.
///
/// # Errors
///
/// If z3 cannot be started.
pub fn prove(target: Target<'_>, limits: &Limits) -> io::Result<Answer> {
    let failed =
        |_| Ok(Answer::Unknown("the prover has failed, which is a bug in cargo-mt".into()));
    on_large_stack(|| decide::decide(target, limits))?.unwrap_or_else(failed)
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<thread::Result<T>> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        Ok(worker.join())
    })
}
