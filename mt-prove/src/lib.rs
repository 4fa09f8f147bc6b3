//! Semi-proving: decides a metamorphic relation for all inputs, or says which inputs break it.
//!
//! It serves `cargo mt prove`, which pins its version. It has no stable interface.
//!
//! The code flows one way. `source` reads a crate that is known to compile. `lower` turns an
//! attribute, and the functions that it calls, into the language of `ir`. `machine` runs that on
//! symbolic inputs and leaves formulas of `terms`. `decide` puts those to the `solver`, and `explain`
//! makes a failure readable. Each of them may stop with an `unknown`, and none may guess.

#![doc(hidden)]

mod answer;
mod decide;
mod explain;
mod ir;
mod lower;
mod machine;
mod request;
mod solver;
mod source;
mod syntax;
mod terms;
#[cfg(test)]
mod tests;
mod types;
mod unknown;
mod words;

use std::{io, panic, thread};

pub use answer::{Answer, Case, Condition, Counterexample, Decision, Proof};
pub use request::{Limits, Target};

/// The machine recurses as the user's code does, and a formula is as deep as its loops are long.
const STACK_BYTES: usize = 1 << 28;

/// Decides the relation whose test has the name `test`.
///
/// The answer is about a model of the code. Run its case on the compiled function before it is told.
///
/// # Errors
///
/// If z3 cannot be started.
pub fn prove(target: &Target, test: &str, limits: &Limits) -> io::Result<Answer> {
    on_large_stack(|| decide::decide(target, test, limits))?
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
