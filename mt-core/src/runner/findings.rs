//! What a run found.

use std::fmt;
use std::time::Duration;

use super::reach::Reached;
use super::step::Step;
use super::trace::Trace;
use crate::choices::Recipe;
use crate::panics::Panic;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The relation held in every case.
    Held,
    /// The outputs of a case do not stand in the relation.
    Violated,
    /// The function panicked, or aborted the process.
    Panicked,
    /// The run checked nothing: its cases were all trivial, or nearly all skipped.
    Vacuous,
    /// A failing case did not do the same when it was run again.
    Flaky,
    /// A case ran past its time limit.
    Timeout,
    /// The fault is in the test: a generator, a transform or a setting.
    Error,
}

/// The lower-case name, as in a result file.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Held => "held",
            Self::Violated => "violated",
            Self::Panicked => "panicked",
            Self::Vacuous => "vacuous",
            Self::Flaky => "flaky",
            Self::Timeout => "timeout",
            Self::Error => "error",
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub tally: Tally,
    /// The share of violations that was tolerated.
    pub tolerated: Option<f64>,
    pub reached: Vec<Reached>,
    pub conclusion: Conclusion,
    pub notes: Vec<Note>,
}

/// Counts of cases, shrinking aside. Trivial and failing cases are among `cases`; skipped ones are not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub cases: u64,
    pub skipped: u64,
    pub trivial: u64,
    pub violations: u64,
    pub follow_ups: u64,
    /// A relation that judges all follow-ups at once counts one for each violation.
    pub violated_follow_ups: u64,
    /// For a graded relation.
    pub degrees: Option<Degrees>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Degrees {
    pub least: f64,
    sum: f64,
    /// How many fell in each tenth of the range.
    pub histogram: [u64; 10],
}

impl Degrees {
    pub fn new() -> Self {
        Self { least: 1.0, sum: 0.0, histogram: [0; 10] }
    }

    pub fn add(&mut self, degree: f64) {
        self.least = self.least.min(degree);
        self.sum += degree;
        self.histogram[((degree * 10.0) as usize).min(9)] += 1;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.histogram.iter().sum::<u64>() as f64
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Conclusion {
    Held,
    /// With a hint at the cause.
    Vacuous(&'static str),
    /// No case is to blame.
    Error(String),
    Failed(Box<Failure>),
}

/// Something that the user should know even if the relation held.
#[derive(Clone, Debug)]
pub(crate) enum Note {
    StoppedEarly(Duration),
    ManySkips,
    /// So many cases compared nothing but NaN.
    Blank(u64),
    /// Under the default relation, every output was the same.
    Same,
    SelectionGaveWay,
    /// The saved case of this name no longer replays as it was saved.
    Stale(String),
    ReplayHeld(Evidence),
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub origin: Origin,
    /// The number of the case that was found, from 1.
    pub number: u64,
    pub fault: Fault,
    pub evidence: Evidence,
    /// For a flaky failure, how another run of the same case went.
    pub other_run: Option<(Option<Fault>, Trace)>,
    pub shrink_calls: u64,
    /// Why shrinking stopped before it was done.
    pub cut_short: Option<&'static str>,
}

/// A case as it can be shown and run again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Missing only if a case that hung or aborted could not be made again.
    pub recipe: Option<Recipe>,
    pub trace: Trace,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Search,
    Saved(String),
    Replay,
}

/// Where and how a case failed.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub step: Step,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    /// The relation said no, perhaps with a reason.
    Violation(Option<String>),
    Panic(Panic),
    Hang(Duration),
    Abort,
}

impl Fault {
    pub fn verdict(&self) -> Verdict {
        match (&self.cause, self.step) {
            (Cause::Violation(_), _) => Verdict::Violated,
            (Cause::Hang(_), _) => Verdict::Timeout,
            (Cause::Panic(panic), _) if panic.is_misuse => Verdict::Error,
            (_, Step::Function(_)) => Verdict::Panicked,
            // A relation may assert, but an overflow in its own arithmetic proves nothing.
            (Cause::Panic(panic), Step::Relation) if !panic.is_overflow() => Verdict::Violated,
            _ => Verdict::Error,
        }
    }

    /// Whether the two are one failure, so that shrinking may go from one to the other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict() == other.verdict()
            && match (&self.cause, &other.cause) {
                (Cause::Panic(a), Cause::Panic(b)) => a.location == b.location,
                (Cause::Violation(_), Cause::Violation(_)) => true,
                _ => false,
            }
    }
}

impl Failure {
    pub fn new(origin: Origin, number: u64, fault: Fault, evidence: Evidence) -> Self {
        Self { origin, number, fault, evidence, other_run: None, shrink_calls: 0, cut_short: None }
    }

    pub fn verdict(&self) -> Verdict {
        if self.other_run.is_some() { Verdict::Flaky } else { self.fault.verdict() }
    }
}

impl Findings {
    pub fn error(message: String) -> Self {
        Self {
            tally: Tally::default(),
            tolerated: None,
            reached: Vec::new(),
            conclusion: Conclusion::Error(message),
            notes: Vec::new(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.conclusion {
            Conclusion::Held => Verdict::Held,
            Conclusion::Vacuous(_) => Verdict::Vacuous,
            Conclusion::Error(_) => Verdict::Error,
            Conclusion::Failed(failure) => failure.verdict(),
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.conclusion {
            Conclusion::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// The number of the first failing case, counted from 1.
    pub fn first_failure(&self) -> Option<u64> {
        self.failure().map(|failure| failure.number)
    }

    /// Whether it took the whole run to fail, so that no one case can show it again.
    pub fn is_statistical(&self) -> bool {
        self.tolerated.is_some() && self.verdict() == Verdict::Violated
    }
}
