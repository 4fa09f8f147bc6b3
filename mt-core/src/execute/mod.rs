//! Runs one case and returns how it went, also if it panics, hangs or ends the process.

mod calling;
mod case;
mod categories;
mod chain;
mod coverage;
mod crash;
mod execution;
mod executor;
mod fault;
mod feedback;
mod lanes;
mod pending_calls;
mod progress;
#[cfg(mt_prove)]
mod proving;
mod retry;
mod rounds;
#[cfg(mt_fuzz)]
mod sancov;
mod serial;
#[cfg(unix)]
mod signals;
mod step;
mod subject;
mod trace;
mod vacuity;
mod watchdog;

pub use calling::Calling;
pub use case::{Case, Ending};
pub(crate) use categories::Reached;
pub(crate) use coverage::Survey;
pub(crate) use crash::{CrashListener, exit_at_once};
pub(crate) use execution::{Execution, Offer, Purpose, Request, Stall, Start, Status, Streak};
pub(crate) use executor::{Executor, Isolation, Probe, Prober, with_executor};
pub use fault::Verdict;
pub(crate) use fault::{Cause, Crash, Fault, Kind};
pub(crate) use feedback::{Family, Feature};
pub use lanes::{as_futures, in_turn, on_threads};
pub use pending_calls::{Batch, PendingCalls, only_output};
pub(crate) use progress::Progress;
#[cfg(mt_prove)]
pub(crate) use proving::prove;
pub use retry::Tries;
#[cfg(mt_fuzz)]
pub(crate) use sancov::comparisons;
pub(crate) use serial::take_turn;
pub use step::Step;
pub use subject::{Body, Criteria, Driver, Form, Site, Subject};
pub(crate) use subject::{Rate, set_up};
pub use trace::Slot;
pub(crate) use trace::{Call, Evidence, Shown, Trace};
pub(crate) use watchdog::{Watchdog, Watched};
