//! What a run found.

use std::time::Duration;

use super::tally::Tally;
use super::violations::Violation;
use crate::choices::Recipe;
use crate::execute::{Evidence, Fault, Kind, Rate, Reached, Trace, Verdict};
use crate::panics::Skip;
use crate::source::Origin;
use crate::warning::Warning;

#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub tally: Tally,
    /// The share of violations that was tolerated.
    pub rate: Option<Rate>,
    /// Under that, the worst of the violating cases.
    pub violating: Vec<Violation>,
    /// And the sources of the first that panicked, as far as they are known.
    pub panicking: Vec<String>,
    /// The first few unsteady cases: each one's source, and what it did.
    pub unsteady: Vec<(String, String)>,
    pub drawing: Drawing,
    pub categories: Vec<Reached>,
    /// How many cases each of the `frames` had.
    pub frames: Vec<(String, u64)>,
    /// How many features the cases told of through `reached`.
    pub features: usize,
    pub conclusion: Conclusion,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug)]
pub(crate) enum Conclusion {
    Held,
    Vacuous(Vacuity),
    /// No failure repeated, but too many cases were unsteady.
    Unsteady,
    /// No case is to blame.
    Error(String),
    /// At least one, each of another kind. The first gives the verdict.
    Failed(Vec<Failure>),
}

/// How the sources of a run were come by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drawing {
    Listed,
    Biased,
    Uniform,
    Selected,
    /// Every source that can be drawn was tried, in so many cases.
    Exhaustive(u64),
}

/// Why a run checked nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vacuity {
    NoSources,
    NoBudget,
    /// Nearly all cases were skipped, most of them for this.
    Skipped(Skip),
    Trivial,
    /// Nearly all cases ended in errors.
    OnlyErrors,
    /// Under `tolerate`, even a violation in each of the cases would not be enough.
    TooFewCases,
    TooFewSources,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub origin: Origin,
    /// The number of the case that was found, from 1.
    pub number: u64,
    /// How long the search had run by then, unless it hung or crashed.
    pub time: Option<Duration>,
    /// That of the case as it was found, which shrinking keeps.
    pub kind: Kind,
    pub fault: Fault,
    pub evidence: Evidence,
    /// For a flaky failure, how another run of the same case went.
    pub other_run: Option<(Option<Fault>, Trace)>,
    pub hint: Option<Hint>,
    pub shrink_calls: u64,
    pub unshrunk: Option<Unshrunk>,
    pub reduction: Option<Box<Reduction>>,
}

/// What became of a listed source that could be turned into choices.
#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    /// The listed case, by its content.
    pub whole: Recipe,
    /// The same after shrinking its source too.
    pub fault: Fault,
    pub evidence: Evidence,
}

/// What running a failing case again showed, besides the failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// The same choices gave other inputs.
    InputsVary,
    OutputsVary,
    /// After its panic, the function panicked in another way.
    LeavesState,
    /// It came while the calls of many cases were made together, and not from any one case alone.
    OnlyTogether,
}

/// Why a failure may not be in its simplest form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unshrunk {
    OutOfTime,
    /// The simplest form did not fail again.
    Unsteady,
    /// A simpler form hung, and no child process could take over.
    Interrupted,
    /// It did not crash again in a child process.
    NeedsState,
}

impl Failure {
    pub fn new(origin: Origin, number: u64, fault: Fault, evidence: Evidence) -> Self {
        let (other_run, hint, unshrunk, reduction) = (None, None, None, None);
        Self {
            kind: fault.kind(),
            time: None,
            origin,
            number,
            fault,
            evidence,
            other_run,
            hint,
            shrink_calls: 0,
            unshrunk,
            reduction,
        }
    }

    /// The simplest form of the case.
    pub fn simplest(&self) -> &Evidence {
        self.reduction.as_ref().map_or(&self.evidence, |reduction| &reduction.evidence)
    }

    pub fn verdict(&self) -> Verdict {
        if self.other_run.is_some() { Verdict::Flaky } else { self.fault.verdict() }
    }
}

impl Findings {
    pub fn new(tally: Tally, conclusion: Conclusion) -> Self {
        Self {
            tally,
            rate: None,
            violating: Vec::new(),
            panicking: Vec::new(),
            unsteady: Vec::new(),
            drawing: Drawing::Biased,
            categories: Vec::new(),
            frames: Vec::new(),
            features: 0,
            conclusion,
            warnings: Vec::new(),
        }
    }

    pub fn error(message: String) -> Self {
        Self::new(Tally::default(), Conclusion::Error(message))
    }

    pub fn verdict(&self) -> Verdict {
        match &self.conclusion {
            Conclusion::Held => Verdict::Held,
            Conclusion::Vacuous(_) => Verdict::Vacuous,
            Conclusion::Unsteady => Verdict::Flaky,
            Conclusion::Error(_) => Verdict::Error,
            Conclusion::Failed(failures) => failures[0].verdict(),
        }
    }

    pub fn failures(&self) -> &[Failure] {
        match &self.conclusion {
            Conclusion::Failed(failures) => failures,
            _ => &[],
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failures().first()
    }

    /// Whether it took the whole run to fail, so that no one case can show it again.
    pub fn is_statistical(&self, failure: &Failure) -> bool {
        self.rate.is_some() && failure.verdict() == Verdict::Violated
    }
}
