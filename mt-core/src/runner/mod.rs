//! Runs the cases of one relation, and says what it found.

mod abort;
mod budget;
mod case;
mod chain;
mod choosing;
mod counter;
mod coverage;
mod criteria;
mod diagnosis;
mod findings;
mod plan;
mod progress;
mod reach;
mod sameness;
mod search;
mod step;
mod trace;
mod trial;
mod watchdog;

pub use case::Case;
pub(crate) use coverage::label_counters;
pub use criteria::Criteria;
pub(crate) use criteria::LEVEL;
pub use findings::Verdict;
pub(crate) use findings::{
    Cause, Conclusion, Degrees, Evidence, Failure, Fault, Findings, Note, Origin, Tally,
};
pub(crate) use plan::{Patience, Plan, Saved};
pub(crate) use reach::Reached;
pub(crate) use search::search;
pub use step::Step;
pub(crate) use trace::{Call, Given, Shown, Trace};
pub use trial::{Body, Driver, Subject};
pub(crate) use watchdog::{Observer, watched};
