//! What the executor is asked to run, and what it answers.

use std::any::Any;
use std::ops::Range;

use super::fault::{Cause, Fault, Kind};
use super::feedback::Feedback;
use super::trace::Evidence;
use crate::choices::{Recipe, StreamPosition};
use crate::panics::Skip;
use crate::relation::Judgement;

pub(crate) struct Request {
    pub start: Start,
    pub purpose: Purpose,
}

/// Where the choices of a case come from.
#[derive(Clone, Debug)]
pub(crate) enum Start {
    /// Cases of the stream, which begin it or follow those before. At least the first one runs.
    Next(Range<u64>),
    At(StreamPosition),
    Played(Box<Recipe>),
    /// What the recipe lacks is drawn fresh, as in a selection's case of this number.
    Continued(Box<Recipe>, u64),
    /// A case whose calls are made with those of others, under this ticket.
    Ticketed(u64, Box<Start>),
}

/// Why a case is run, which decides what is recorded of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Records nothing: a case that fails can be made again from its start.
    Search,
    /// The same, but records the choices.
    RecordedSearch,
    /// The same, and gives feedback.
    Guided,
    /// Records the choices, and ends once the source is complete.
    Candidate { keeps_source: bool },
    /// Records the choices.
    Shrinking,
    /// Records the choices and the values of a case from an earlier run.
    Stored,
    /// Records the choices and the values of a case as it was found, or as it is to be shown.
    Report,
    /// Records the same, to see whether a case does again what it did.
    Check,
    /// Records the same, and ends before the first call of the function.
    Inputs,
    /// Records the choices, and ends there too.
    Draws,
    /// Records the choices, and ends at the first call that has no answer yet.
    Asking,
    /// Runs no case, but makes the calls that were asked for.
    Calls { first_alone: bool },
}

/// How a case went.
pub(crate) struct Execution {
    pub status: Status,
    pub follow_ups: usize,
    pub judgement: Judgement,
    /// What its purpose recorded. A violation in the search has the outputs at most.
    pub evidence: Option<Box<Evidence>>,
    pub streak: Streak,
    pub feedback: Option<Box<Feedback>>,
    /// Under `retry`, what went wrong at first and then did not.
    pub unsteady: Option<String>,
    /// Under `retry`, whether each call gave an error on each try.
    pub has_only_errors: bool,
}

/// The cases of a request that ran before the one in hand, and held with nothing to remark.
#[derive(Clone, Copy, Default)]
pub(crate) struct Streak {
    pub cases: u64,
    pub follow_ups: u64,
}

pub(crate) enum Status {
    Held,
    /// It held, but every follow-up was the source.
    Trivial,
    Skipped(Skip),
    Offered(Box<Offer>),
    /// It has asked for a call.
    Waiting,
    Failed(Box<Fault>),
}

/// A candidate whose source is complete.
pub(crate) struct Offer {
    /// Its choice in each category.
    pub categories: Vec<u64>,
    /// If it was to be kept.
    pub source: Option<Box<dyn Any>>,
}

/// How far a case got before it hung or ended the process.
#[derive(Clone, Debug)]
pub(crate) struct Stall {
    /// How many steps it had entered. With 0, no case was running.
    pub steps: u64,
    pub cause: Cause,
    /// False for a crash on a thread that belongs to no relation, and may be another test's.
    pub is_own: bool,
}

impl Start {
    pub fn played(recipe: Recipe) -> Self {
        Self::Played(Box::new(recipe))
    }

    pub(super) fn without_ticket(self) -> (Self, Option<u64>) {
        match self {
            Self::Ticketed(ticket, start) => (*start, Some(ticket)),
            start => (start, None),
        }
    }
}

impl Purpose {
    #[inline(always)]
    pub(super) fn is_search(self) -> bool {
        matches!(self, Self::Search | Self::RecordedSearch | Self::Guided)
    }

    pub(super) fn makes_no_call(self) -> bool {
        matches!(self, Self::Inputs | Self::Draws)
    }

    pub(super) fn traces(self) -> bool {
        matches!(self, Self::Stored | Self::Report | Self::Check | Self::Inputs)
    }
}

impl Execution {
    pub(super) fn new(status: Status) -> Self {
        let streak = Streak::default();
        Self {
            status,
            follow_ups: 0,
            judgement: Judgement::HOLDS,
            evidence: None,
            streak,
            feedback: None,
            unsteady: None,
            has_only_errors: false,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match &self.status {
            Status::Failed(fault) => Some(fault),
            _ => None,
        }
    }

    pub fn fails_as(&self, kind: &Kind) -> bool {
        self.fault().is_some_and(|fault| fault.is_of(kind))
    }

    /// Though under `retry` it may then have held.
    pub fn has_failed_once(&self) -> bool {
        self.fault().is_some() || self.unsteady.is_some()
    }

    /// Whether the trace shows that one call or transform changed the input of another.
    pub fn is_aliased(&self) -> bool {
        self.evidence.as_ref().is_some_and(|evidence| evidence.trace.is_aliased)
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        self.evidence.as_ref()?.recipe.as_ref()
    }

    pub fn into_evidence(self) -> Evidence {
        self.evidence.map(|evidence| *evidence).unwrap_or_default()
    }
}
