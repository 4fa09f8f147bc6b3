//! One running case. Its public methods are all that generated code and `Check` say to the engine.

use std::any::Any;
use std::fmt::Debug;
use std::sync::atomic::Ordering::Relaxed;

use super::calling::Calling;
use super::categories::{CategoryCounts, Class};
use super::coverage::Meter;
use super::execution::Purpose;
use super::progress::Progress;
use super::step::Step;
use super::trace::{Slot, Trace};
use super::vacuity::VacuitySigns;
use crate::choices::{Rng, Supply};
use crate::equality::{Equality, look_alike};
use crate::generate::{DefaultGenerator, Generator, draw_content};
use crate::panics::Skip;
use crate::relation::Judgement;
use crate::transform::Transform;

#[doc(hidden)]
pub struct Case<'a> {
    pub(crate) rng: Rng,
    pub(super) mode: Mode,
    pub(super) position: Position,
    pub(super) min_degree: f64,
    pub(super) calling: Calling,
    /// Under `retry`, the error that a further try has mended.
    pub(super) unsteady: Option<String>,
    pub(super) trace: Trace,
    pub(super) vacuity_signs: VacuitySigns,
    pub(super) categories: CategoryCounts,
    pub(super) meter: Meter,
    #[cfg(mt_fuzz)]
    pub(super) tracer: super::sancov::Tracer,
    pub(super) progress: &'a Progress,
}

/// What the executor asks of a case.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub purpose: Purpose,
    pub traces: bool,
    pub supply: Supply,
    pub is_selected: bool,
    /// False to call the function on the source alone.
    pub derives: bool,
    /// Whether a transform gets a source made anew, and not a clone.
    pub remakes: bool,
    /// From this count of steps on, the case ends where its purpose or a stall says.
    pub stop_from: u64,
    /// That under which its calls are asked for and answered, if they are made with other cases'.
    pub ticket: Option<u64>,
}

/// How far a case has come.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub step: Step,
    pub steps: u64,
    pub calls: usize,
    /// Whether a follow-up differs from the source.
    pub has_changed: bool,
    /// How many calls it has asked of a pool, and whether the last has no answer yet.
    pub asked: usize,
    pub is_waiting: bool,
    /// Whether some call under `retry` has ended in no error.
    pub has_succeeded: bool,
}

/// What a case returns, unless it unwinds.
#[doc(hidden)]
pub enum Ending {
    Judged(Judgement),
    /// `assume` turned it down, or only the source was to run.
    Skipped,
    /// Under `skip_errors`, the call of this number gave an error.
    Error(usize),
    /// The function gave an error, where an inverse needs its value.
    SourceError,
    /// The source of a candidate, if it is to be kept.
    Offered(Option<Box<dyn Any>>),
}

impl Mode {
    pub const SEARCH: Self = Self {
        purpose: Purpose::Search,
        traces: false,
        supply: Supply::Drawn,
        is_selected: false,
        derives: true,
        remakes: false,
        stop_from: u64::MAX,
        ticket: None,
    };
}

impl Position {
    pub const START: Self = Self {
        step: Step::Generator,
        steps: 0,
        calls: 0,
        has_changed: false,
        asked: 0,
        is_waiting: false,
        has_succeeded: false,
    };
}

impl<'a> Case<'a> {
    pub(super) fn new(
        min_degree: f64,
        categories: &[&'static str],
        progress: &'a Progress,
    ) -> Self {
        Self {
            rng: Rng::new(),
            mode: Mode::SEARCH,
            position: Position::START,
            min_degree,
            calling: Calling::PLAIN,
            unsteady: None,
            trace: Trace::default(),
            vacuity_signs: VacuitySigns::default(),
            categories: CategoryCounts::new(categories),
            meter: Meter::default(),
            #[cfg(mt_fuzz)]
            tracer: Default::default(),
            progress,
        }
    }
}

impl Case<'_> {
    /// Says whose code runs from here on.
    #[inline(always)]
    pub fn enter(&mut self, step: Step) {
        under_prover!(prover::enter(step.number()));
        self.position.step = step;
        self.position.steps += 1;
        self.progress.steps.store(self.position.steps, Relaxed);
        if let Step::Function(_) = step {
            self.position.calls += 1;
        }
        if cfg!(mt_coverage) {
            self.meter.enter(step);
        }
        #[cfg(mt_fuzz)]
        self.tracer.enter(step);
        if self.position.steps >= self.mode.stop_from {
            self.stop();
        }
    }

    #[cold]
    fn stop(&self) {
        if !self.mode.purpose.makes_no_call() || self.position.calls > 0 {
            Skip::Assumption.raise()
        }
    }

    /// Whether it is no case that is to run, but the calls that many have asked for.
    #[inline]
    pub fn is_for_calls(&self) -> bool {
        matches!(self.mode.purpose, Purpose::Calls { .. })
    }

    /// To come before a call that no pool makes, since that must not be made twice.
    #[inline]
    pub fn end_if_asking(&self) {
        if self.mode.purpose == Purpose::Asking {
            Skip::Assumption.raise()
        }
    }

    /// The position in `sources` of this case's source, unless it is to be drawn.
    #[inline(always)]
    pub fn listed(&self) -> Option<usize> {
        if let Supply::Listed(index) = self.mode.supply { Some(index) } else { None }
    }

    /// The source, if it is to be drawn as the content of a listed one.
    pub fn content<T>(&mut self, default: Option<DefaultGenerator<T>>) -> Option<T> {
        (self.mode.supply == Supply::Content).then(|| {
            self.enter(Step::Generator);
            draw_content(&mut self.rng, default)
        })
    }

    #[inline(always)]
    pub fn draw<G: Generator>(&mut self, generator: &G) -> G::Value {
        self.enter(Step::Generator);
        self.rng.draw_by_ref(generator)
    }

    /// Whether inputs must share nothing, so that no clone will do.
    #[inline(always)]
    pub fn remakes(&self) -> bool {
        self.mode.remakes
    }

    /// Where the next draw will stand among those that [`remake`](Self::remake) can repeat.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        if self.mode.remakes { self.rng.mark() } else { 0 }
    }

    /// Makes a value again, from the draws that began at `mark`.
    pub fn remake<I>(&self, mark: usize, make: impl FnOnce(&mut Case<'_>) -> I) -> I {
        let value = make(&mut self.replica(mark));
        self.progress.steps.store(self.position.steps, Relaxed);
        value
    }

    fn replica(&self, mark: usize) -> Self {
        let mode = Mode { supply: self.mode.supply, remakes: true, ..Mode::SEARCH };
        Self { rng: self.rng.replica(mark), mode, ..Self::new(1.0, &[], self.progress) }
    }

    pub fn categorize<C: Class>(&mut self, category: usize, choice: &C, text: &dyn Debug) {
        under_prover!();
        let will_run = !matches!(self.mode.purpose, Purpose::Candidate { .. });
        self.categories.set(category, choice, will_run.then_some(text));
    }

    /// Marks the source as complete. If it is only a candidate, return its [`offer`](Self::offer).
    #[inline(always)]
    pub fn is_candidate(&mut self) -> bool {
        self.mode.is_selected && {
            // What is drawn from here on is to have the bias that it has without a selection.
            self.rng.sampler.vary();
            matches!(self.mode.purpose, Purpose::Candidate { .. })
        }
    }

    pub fn offer<I: 'static>(&self, source: I) -> Ending {
        match self.mode.purpose {
            Purpose::Candidate { keeps_source: true } => Ending::Offered(Some(Box::new(source))),
            _ => Ending::Offered(None),
        }
    }

    /// Whether there are to be follow-ups. If not, call the function on the source, and skip.
    #[inline(always)]
    pub fn derives(&self) -> bool {
        self.mode.derives
    }

    #[inline(always)]
    pub fn transform<I>(&mut self, transform: &Transform<I>, source: I) -> I {
        self.enter(Step::Transform);
        if transform.is_identity() {
            self.compare(Equality::Different, &(), &());
        }
        transform.apply(source, &mut self.rng)
    }

    /// Calls a transform that the user wrote as a closure.
    #[inline(always)]
    pub fn derive<A, I>(&mut self, arguments: A, transform: impl FnOnce(A, &mut Rng) -> I) -> I {
        self.enter(Step::Transform);
        self.rng.open_group();
        let follow_up = transform(arguments, &mut self.rng);
        self.rng.close();
        follow_up
    }

    /// Hears how an argument of a follow-up compares with that of the source.
    #[inline(always)]
    pub fn compare(&mut self, equality: Equality, follow_up: &dyn Debug, source: &dyn Debug) {
        match equality {
            Equality::Same => {}
            Equality::Different => {
                self.position.has_changed = true;
                self.vacuity_signs.has_seen_change = true;
            }
            _ => self.compare_texts(equality, follow_up, source),
        }
    }

    /// A `Debug` may leave out what has changed, so equal texts without `==` only raise a doubt.
    fn compare_texts(&mut self, equality: Equality, follow_up: &dyn Debug, source: &dyn Debug) {
        self.position.has_changed |= matches!(equality, Equality::Unknown);
        if !(self.position.has_changed && self.vacuity_signs.has_seen_change)
            && look_alike(equality, follow_up, source) != Some(true)
        {
            self.compare(Equality::Different, follow_up, source);
        }
    }

    #[inline(always)]
    pub fn vacuity_signs(&mut self) -> &mut VacuitySigns {
        &mut self.vacuity_signs
    }

    /// Whether values are to be shown. Only a case that is run again for its report pays for that.
    #[inline(always)]
    pub fn traces(&self) -> bool {
        self.mode.traces
    }

    /// Whether the outputs are to be shown after all, since such a violation may never come again.
    #[inline(always)]
    pub fn is_new_violation(&self, judgement: &Judgement) -> bool {
        judgement.degree < self.min_degree && self.mode.purpose.is_search()
    }

    /// `values` is one value, or the arguments of an input.
    pub fn show(&mut self, slot: Slot, values: &[&dyn Debug]) {
        under_prover!(super::proving::show(slot, values));
        self.progress.untimed(&mut || self.trace.note(slot, values));
    }

    /// Ends the case, because a call gave an error under `skip_errors`.
    pub fn fail_with(&mut self, call: usize, error: &dyn Debug) -> Ending {
        if self.mode.traces || (call > 0 && self.mode.purpose.is_search()) {
            self.show(Slot::Output(call), &[error]);
        }
        Ending::Error(call)
    }

    /// Ends a round trip whose first half gave an error.
    pub fn fail_at_source(&mut self, error: &dyn Debug) -> Ending {
        self.fail_with(0, error);
        Ending::SourceError
    }
}
