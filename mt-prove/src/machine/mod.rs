//! Runs a case on symbolic inputs, along all of its paths at once.
//!
//! Both sides of a branch run, and their states are merged where they meet, so the work grows with
//! the code and not with its paths. What would end a case, such as a panic, is recorded with the
//! condition under which it happens, and the run goes on for the inputs to which it does not.

mod arithmetic;
mod compare;
mod control;
mod eval;
mod forks;
mod intrinsics;
mod patterns;
mod places;
mod record;
mod state;
mod transforms;
mod value;

pub(crate) use forks::Forks;
pub(crate) use record::{Draw, Ending, Event, Record};
pub(crate) use state::Machine;
pub(crate) use value::Value;
