//! Runs single cases of a relation.

use std::sync::atomic::Ordering::Relaxed;

use mt_protocol::survey::{Line, Stage};

use super::case::{Case, Purpose};
use super::coverage::Survey;
use super::criteria::Criteria;
use super::findings::{Cause, Evidence, Fault, Origin, Verdict};
use super::progress::{Progress, Start};
use super::step::Step;
use super::trace::Trace;
use crate::choices::{Recipe, Stream, StreamPosition};
use crate::panics::{self, Skip, Unwound};
use crate::select::{Selector, Strategy};
use crate::settings::Method;

/// A relation whose generators and fixtures are built. Behind `dyn`, so that the engine is compiled
/// once and not for every relation.
#[doc(hidden)]
pub struct Subject<'a> {
    /// The number of `sources`.
    pub listed: usize,
    /// False for `input = none()`.
    pub generates: bool,
    pub criteria: Criteria,
    pub strategy: Strategy,
    /// The names of the `categories`.
    pub categories: &'a [&'static str],
    pub case: &'a mut dyn FnMut(&mut Case<'_>),
}

/// What is done with a subject once it is built.
pub type Driver<'a> = &'a mut dyn FnMut(Subject<'_>);

/// Builds a subject on its own stack, and lends it to the driver.
pub type Body = fn(Driver<'_>);

#[derive(Clone, Debug)]
pub(super) enum Ending {
    Held,
    /// It held, but every follow-up was the source.
    Trivial,
    Skipped(Skip),
    Failed(Box<Fault>),
}

impl Ending {
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Failed(fault) => Some(fault),
            _ => None,
        }
    }

    pub fn fails_like(&self, fault: &Fault) -> bool {
        self.fault().is_some_and(|own| own.is_like(fault))
    }
}

pub(super) struct Trials<'a> {
    subject: Subject<'a>,
    /// What is left of the latest case.
    pub case: Case<'a>,
    stream: Stream,
    pub progress: &'a Progress,
    pub survey: Option<Survey>,
}

/// Builds the subject and hands it to `run`. An error says why it could not be built.
pub(super) fn with_trials<T>(
    body: &dyn Fn(Driver<'_>),
    stream: Stream,
    progress: &Progress,
    mut run: impl FnMut(&mut Trials<'_>) -> T,
) -> Result<T, String> {
    let mut result = None;
    let built = panics::catch(|| {
        body(&mut |Subject { listed, generates, criteria, strategy, categories, case }| {
            let subject = Subject { listed, generates, criteria, strategy, categories, case };
            let case = Case::new(progress, criteria.min_degree, categories);
            result = Some(
                criteria
                    .validate()
                    .map(|()| run(&mut Trials { subject, case, stream, progress, survey: None })),
            );
        });
    });
    match built {
        Err(Unwound::Panic(panic)) => Err(format!("the set-up panicked: {panic}")),
        _ => result.unwrap_or_else(|| {
            Err("`assume` failed in the set-up, where there is no case to skip".into())
        }),
    }
}

impl Trials<'_> {
    pub fn listed(&self) -> u64 {
        self.subject.listed as u64
    }

    pub fn criteria(&self) -> Criteria {
        self.subject.criteria
    }

    pub fn has_categories(&self) -> bool {
        !self.subject.categories.is_empty()
    }

    /// `None` if sources are taken as they come. `method` overrides the subject's own.
    pub fn selector(&self, method: Option<Method>) -> Option<Selector> {
        let mut strategy = self.subject.strategy.clone();
        strategy.method = method.unwrap_or(strategy.method);
        Selector::new(&strategy, self.has_categories()).filter(|_| self.subject.generates)
    }

    pub fn has_sources(&self) -> bool {
        self.subject.generates || self.subject.listed > 0
    }

    /// Whether the subject still has the source that the recipe starts from.
    pub fn can_play(&self, recipe: &Recipe) -> bool {
        recipe.listed.map_or(self.subject.generates, |index| index < self.subject.listed)
    }

    /// Runs fresh cases for as long as `next` says. This is the hot loop: it
    /// records nothing, and sets up its net for panics once for many cases.
    pub fn run_fresh(&mut self, mut next: impl FnMut(Ending, &mut Case<'_>) -> bool) {
        self.progress.detail().start = None;
        self.prepare(Purpose::Search, false);
        let mut number = 0;
        loop {
            let stopped = panics::catch(|| {
                loop {
                    self.progress.set_place(self.case.rng.start(self.stream, number));
                    self.choose_listed(number);
                    if !next(self.run_started(), &mut self.case) {
                        break;
                    }
                    number += 1;
                }
            });
            if !stopped.is_err_and(|unwound| next(self.blame(unwound), &mut self.case)) {
                return self.progress.steps.store(0, Relaxed);
            }
            number += 1;
        }
    }

    /// Runs the same cases as [`run_fresh`](Self::run_fresh), and records each.
    pub fn run_surveyed(&mut self, mut next: impl FnMut(Ending, &mut Case<'_>) -> bool) {
        for number in 0.. {
            let place = self.case.rng.start(self.stream, number);
            let (ending, _) = self.run_recorded(Start::Fresh(place), Purpose::Search);
            if !next(ending, &mut self.case) {
                break;
            }
        }
    }

    /// Runs a case and records its choices.
    pub fn record(&mut self, start: Start) -> (Ending, Recipe) {
        self.run_recorded(start, Purpose::Shrinking)
    }

    /// Runs a case, and records its choices and its values.
    pub fn trace(&mut self, start: Start) -> (Ending, Evidence) {
        let (ending, recipe) = self.run_recorded(start, Purpose::Report);
        (ending, Evidence { recipe: Some(recipe), trace: std::mem::take(&mut self.case.trace) })
    }

    /// Traces a case up to the step that is its `steps`th, which it does not enter.
    pub fn trace_until(&mut self, start: Start, steps: u64) -> (Step, Evidence) {
        self.case.stop_at = steps;
        let (_, evidence) = self.trace(start);
        self.case.stop_at = 0;
        (self.case.step, evidence)
    }

    fn prepare(&mut self, purpose: Purpose, is_selected: bool) {
        (self.case.purpose, self.case.is_selected) = (purpose, is_selected);
        self.case.tracing = purpose == Purpose::Report;
        self.case.trace = Trace::default();
    }

    pub fn run_recorded(&mut self, start: Start, purpose: Purpose) -> (Ending, Recipe) {
        self.progress.detail().start = Some(start.clone());
        self.progress.others.fetch_add(1, Relaxed);
        self.prepare(purpose, matches!(start, Start::Fresh(StreamPosition { bias: Some(_), .. })));
        match start {
            Start::Fresh(place) => {
                self.choose_listed(place.number);
                self.case.rng.restart(self.stream, place);
                self.case.rng.record(None);
            }
            Start::Played(Recipe { listed, choices }) => {
                self.case.listed = listed;
                self.case.rng.record(Some(choices));
            }
        }
        let ending =
            panics::catch(|| self.run_started()).unwrap_or_else(|unwound| self.blame(unwound));
        self.progress.steps.store(0, Relaxed);
        let recipe = Recipe { listed: self.case.listed, choices: self.case.rng.finish() };
        self.take_sample(&ending, &recipe);
        (ending, recipe)
    }

    fn take_sample(&mut self, ending: &Ending, recipe: &Recipe) {
        let calls = self.case.meter.finish();
        let verdict = match ending {
            Ending::Held => Verdict::Held,
            Ending::Failed(fault) => fault.verdict(),
            Ending::Trivial | Ending::Skipped(_) => return,
        };
        let Some(survey) = &self.survey else { return };
        let stage = match self.case.purpose {
            Purpose::Search | Purpose::Candidate { .. } => Stage::Search,
            Purpose::Shrinking => Stage::Shrinking,
            Purpose::Report
                if verdict == Verdict::Held
                    && matches!(self.progress.detail().origin, Origin::Saved(_)) =>
            {
                Stage::Saved
            }
            Purpose::Report => Stage::Report,
        };
        let (verdict, choices) = (verdict.to_string(), recipe.to_string());
        survey(&Line { stage, verdict, choices, calls }).expect("the survey can be written");
    }

    #[inline(always)]
    fn choose_listed(&mut self, number: u64) {
        let listed = self.subject.listed as u64;
        let is_listed = number < listed || !self.subject.generates;
        self.case.listed = if is_listed { Some((number % listed) as usize) } else { None };
    }

    #[inline(always)]
    fn run_started(&mut self) -> Ending {
        let case = &mut self.case;
        (case.steps, case.follow_ups) = (0, 0);
        (case.changed, case.repeats, case.judged) = (false, false, false);
        (self.subject.case)(case);
        if !case.judged {
            Ending::Skipped(Skip::Assumption)
        } else if case.degree < case.min_degree {
            Ending::Failed(Box::new(Fault {
                step: Step::Relation,
                cause: Cause::Violation(case.reason()),
            }))
        } else if case.changed {
            Ending::Held
        } else {
            Ending::Trivial
        }
    }

    fn blame(&mut self, unwound: Unwound) -> Ending {
        self.case.rng.recover();
        match (unwound, self.case.step) {
            (Unwound::Skip(skip), _) => Ending::Skipped(skip),
            (Unwound::Panic(panic), Step::Transform) if panic.is_overflow() => {
                Ending::Skipped(Skip::Overflow)
            }
            (Unwound::Panic(panic), step) => {
                Ending::Failed(Box::new(Fault { step, cause: Cause::Panic(panic) }))
            }
        }
    }
}
