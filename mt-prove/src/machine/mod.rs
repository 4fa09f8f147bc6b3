//! Runs LLVM IR on symbols.
//!
//! A branch that depends on them splits the state, and states merge where their paths meet, so a
//! call returns once. What ends a case is an event with the condition under which it happens. So is
//! all that cannot be modelled exactly: the solver then says whether any input gets there.

mod access;
mod allocation;
mod builtin;
mod calls;
mod cells;
mod control;
mod decisions;
mod draws;
mod floats;
mod forks;
mod globals;
mod hooks;
mod instructions;
mod integers;
mod intrinsics;
mod lines;
mod memory;
mod path;
mod pointers;
mod positions;
mod record;
mod runtime;
mod scalar;
mod session;
mod splitting;
mod state;
#[cfg(test)]
mod tests;
mod unwinding;
mod value;

use std::time::Instant;

pub(crate) use cells::Cells;
pub(crate) use globals::Globals;
pub(crate) use lines::Lines;
pub(crate) use record::{Choice, Ending, Input, Record, Role};
pub(crate) use scalar::Scalar;

use crate::facts::Abstraction;
use crate::request::Limits;
use crate::terms::{Term, Terms};
use crate::unknown::Unknown;
use allocation::Allocation;
use forks::Forks;
use hooks::Harness;
use positions::Positions;
use record::{Event, Site};
use state::State;

/// These keep the memory of a proof to about a gigabyte.
const MAX_TERMS: usize = 2_000_000;
const MAX_NOTES: usize = 200_000;
const MAX_FILLED: usize = 1 << 28;

/// What a machine works with.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub terms: &'a Terms,
    pub abstraction: &'a Abstraction<'a>,
    pub globals: &'a Globals<'a>,
    pub lines: &'a Lines,
    pub limits: &'a Limits,
    pub deadline: Instant,
    /// False only for a formula that cannot hold.
    pub may_hold: &'a dyn Fn(Term) -> bool,
}

pub(crate) struct Machine<'a> {
    context: Context<'a>,
    terms: &'a Terms,
    /// All that the stack and the heap have had in this run. A state says which are alive.
    allocations: Vec<Allocation>,
    /// Where each running function is, the outermost first.
    stack: Vec<Site<'a>>,
    stack_bytes: usize,
    /// Skips and caught panics on their way out of the innermost call.
    unwinding: Vec<State<'a>>,
    /// What the set-up has handed over.
    harness: Option<Harness>,
    parameters: Vec<String>,
    forks: Forks,
    positions: Positions,
    record: Record<'a>,
    blocks_run: u64,
    /// The bytes that this run has spelled out, as for a zeroed allocation.
    filled: usize,
    /// How many calls of `catch_unwind` are running.
    catchers: usize,
    /// How many values have been left open.
    unspecified: usize,
}

/// Why a state goes no further.
enum Stop {
    /// An event covers all of its cases.
    Ended,
    /// The whole run is given up.
    Aborted(Unknown),
}

/// What a state has come to, if it goes on.
type Progress<T> = Result<T, Stop>;

impl<'a> Machine<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let (allocations, stack, unwinding, parameters, forks, positions, record) =
            Default::default();
        let (terms, harness) = (context.terms, None);
        Self {
            context,
            terms,
            allocations,
            stack,
            stack_bytes: 0,
            unwinding,
            harness,
            parameters,
            forks,
            positions,
            record,
            blocks_run: 0,
            filled: 0,
            catchers: 0,
            unspecified: 0,
        }
    }

    fn check_limits(&mut self) -> Progress<()> {
        self.blocks_run += 1;
        let notes = self.record.events.len() + self.record.draws.len();
        let reason = if self.terms.len() > MAX_TERMS
            || self.allocations.len() > MAX_TERMS
            || notes > MAX_NOTES
            || self.filled > MAX_FILLED
        {
            Unknown("the proof needs too much memory; see `--length`".into())
        } else if self.blocks_run.is_multiple_of(16) && Instant::now() > self.context.deadline {
            self.context.limits.out_of_time()
        } else {
            return Ok(());
        };
        Err(Stop::Aborted(Unknown(self.context.lines.placed(&reason.0, &self.stack))))
    }

    fn note(&mut self, state: &State<'a>, condition: Term, ending: Ending) {
        let when = self.terms.and(state.path.reach(), condition);
        self.record.events.push(Event { ending, when, stack: self.stack.clone() });
    }

    fn end<T>(&mut self, state: &State<'a>, ending: Ending) -> Progress<T> {
        self.note(state, Term::TRUE, ending);
        Err(Stop::Ended)
    }

    fn give_up<T>(&mut self, state: &State<'a>, reason: Unknown) -> Progress<T> {
        self.end(state, Ending::Unknown(reason))
    }

    /// Gives up on the cases that meet the condition, and goes on with the others.
    fn give_up_if(&mut self, state: &mut State<'a>, condition: Term, reason: &str) -> Progress<()> {
        if state.path.known.allows(condition) {
            self.note(state, condition, Ending::Unknown(Unknown(reason.into())));
        }
        self.exclude(state, condition)
    }

    /// Goes on with the cases that do not meet the condition.
    fn exclude(&mut self, state: &mut State<'a>, condition: Term) -> Progress<()> {
        match state.path.known.decide(condition) {
            Some(true) => return Err(Stop::Ended),
            Some(false) => {}
            None => state.path.exclude(condition),
        }
        Ok(())
    }
}

/// That one state has ended does not stop the others.
fn ended(result: Progress<()>) -> Progress<()> {
    if let Err(Stop::Ended) = result { Ok(()) } else { result }
}
