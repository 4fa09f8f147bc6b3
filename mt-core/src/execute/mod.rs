//! Runs one case and returns how it went, also if it panics, hangs or ends the process.

mod case;
mod categories;
mod chain;
mod coverage;
mod crash;
mod doubts;
mod execution;
mod executor;
mod fault;
mod feedback;
mod progress;
#[cfg(mt_fuzz)]
mod sancov;
#[cfg(unix)]
mod signals;
mod step;
mod subject;
mod trace;
mod watchdog;

pub use case::{Case, Ending};
pub(crate) use categories::Reached;
pub(crate) use coverage::{Survey, label_counters};
pub(crate) use crash::{Listener, exit_at_once};
pub use doubts::{Likeness, look_alike};
pub(crate) use execution::{Execution, Offer, Purpose, Request, Stall, Start, Status, Streak};
pub(crate) use executor::{Executor, Isolation, Probe, Prober, with_executor};
pub use fault::Verdict;
pub(crate) use fault::{Cause, Crash, Fault, Kind};
pub(crate) use feedback::{Family, Feature};
pub(crate) use progress::Progress;
#[cfg(mt_fuzz)]
pub(crate) use sancov::comparisons;
pub use step::Step;
pub(crate) use subject::set_up;
pub use subject::{Body, Criteria, Driver, Form, Site, Subject};
pub use trace::Slot;
pub(crate) use trace::{Call, Evidence, Shown, Trace};
pub(crate) use watchdog::{Watchdog, Watched};
