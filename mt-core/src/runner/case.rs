//! The engine's side of one running case. Generated code and `Check` call these methods.

use std::any::Any;
use std::fmt::Debug;
use std::sync::atomic::Ordering::Relaxed;

use super::coverage::Meter;
use super::progress::Progress;
use super::reach::{Class, Reach};
use super::sameness::Sameness;
use super::step::Step;
use super::trace::{Given, Shown, Trace, one_line};
use crate::attachment::collect;
use crate::choices::Rng;
use crate::generate::Generator;
use crate::panics::{Skip, misuse};
use crate::relation::{Detail, Judgement, Relation};
use crate::transform::Transform;

#[doc(hidden)]
pub struct Case<'a> {
    pub rng: Rng,
    /// The position in `sources` of a source that is not to be generated.
    pub listed: Option<usize>,
    /// Whether values are to be noted. Only a case that is run again for its report pays for that.
    pub tracing: bool,
    /// Of all cases so far.
    pub sameness: Sameness,
    /// Whether a follow-up differs from the source.
    pub(super) changed: bool,
    pub(super) follow_ups: u64,
    /// In a chain, the relation of the current step.
    pub(super) link: Option<&'static str>,
    /// Whether a follow-up repeats the source on purpose.
    pub(super) repeats: bool,
    /// Whether the relation was asked. If not, `assume` turned the case down.
    pub(super) judged: bool,
    pub(super) degree: f64,
    pub(super) detail: Option<Box<Detail>>,
    /// The least degree that passes.
    pub(super) min_degree: f64,
    /// Whether the case belongs to a selection.
    pub(super) is_selected: bool,
    pub(super) purpose: Purpose,
    /// Set once a candidate is complete: to its source, if that is to be kept.
    pub(super) offered: Option<Option<Box<dyn Any>>>,
    pub(super) reach: Reach,
    pub(super) meter: Meter,
    pub(super) trace: Trace,
    pub(super) step: Step,
    pub(super) steps: u64,
    /// The count of steps at which to end the case, short of a step that hangs or aborts.
    pub(super) stop_at: u64,
    progress: &'a Progress,
}

/// Why a case is being run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Search,
    /// Only its source is wanted, for a selection to consider.
    Candidate {
        keeps_source: bool,
    },
    Shrinking,
    Report,
}

impl<'a> Case<'a> {
    pub(super) fn new(
        progress: &'a Progress,
        min_degree: f64,
        categories: &[&'static str],
    ) -> Self {
        Self {
            rng: Rng::new(),
            listed: None,
            tracing: false,
            sameness: Sameness::default(),
            changed: false,
            follow_ups: 0,
            link: None,
            repeats: false,
            judged: false,
            degree: 1.0,
            detail: None,
            min_degree,
            is_selected: false,
            purpose: Purpose::Search,
            offered: None,
            reach: Reach::new(categories),
            meter: Meter::default(),
            trace: Trace::default(),
            step: Step::Generator,
            steps: 0,
            stop_at: 0,
            progress,
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, step: Step) {
        let steps = self.steps + 1;
        (self.step, self.steps) = (step, steps);
        self.progress.steps.store(steps, Relaxed);
        if cfg!(mt_coverage) {
            self.meter.enter(step);
        }
        if steps == self.stop_at {
            Skip::Assumption.raise()
        }
    }

    #[inline(always)]
    pub fn draw<G: Generator>(&mut self, generator: &G) -> G::Value {
        self.enter(Step::Generator);
        self.rng.draw_by_ref(generator)
    }

    #[inline(always)]
    pub fn transform<I>(&mut self, transform: &Transform<I>, source: I) -> I {
        self.enter(Step::Transform);
        if transform.is_identity() {
            (self.changed, self.repeats) = (true, true);
        }
        transform.apply(source, &mut self.rng)
    }

    pub fn categorize<C: Class>(&mut self, category: usize, choice: &C, text: &dyn Debug) {
        self.reach.set(
            category,
            choice,
            (!matches!(self.purpose, Purpose::Candidate { .. })).then_some(text),
        );
    }

    /// Marks the source as complete. If it is only a candidate, [`offer`](Self::offer) it and return.
    #[inline(always)]
    pub fn is_candidate(&mut self) -> bool {
        self.is_selected && {
            // What is drawn from here on is to lean as it does without a selection.
            self.rng.sampler.vary();
            matches!(self.purpose, Purpose::Candidate { .. })
        }
    }

    pub fn offer<I: 'static>(&mut self, source: I) {
        let keeps_source = self.purpose == Purpose::Candidate { keeps_source: true };
        self.offered = Some(keeps_source.then(|| Box::new(source) as Box<dyn Any>));
    }

    /// Counts a follow-up.
    #[inline(always)]
    pub fn follow(&mut self, differs_from_source: bool) {
        self.changed |= differs_from_source;
        self.follow_ups += 1;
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

    #[inline(always)]
    pub fn relate<O>(&mut self, relation: &Relation<O>, source: &O, follow_ups: &[O]) -> Judgement {
        if follow_ups.len() < relation.least_follow_ups() {
            too_few(relation.least_follow_ups());
        }
        self.enter(Step::Relation);
        relation.judge(source, follow_ups)
    }

    /// `actual` comes first, so that a type error points at the expected value.
    #[inline(always)]
    pub fn relate_expected<O>(
        &mut self,
        relation: &Relation<O>,
        actual: &O,
        expected: &O,
    ) -> Judgement {
        self.relate(relation, expected, std::slice::from_ref(actual))
    }

    pub fn relate_combined<O>(
        &mut self,
        relation: &Relation<O>,
        sources: &[O],
        follow_up: &O,
    ) -> Judgement {
        self.enter(Step::Relation);
        relation.judge_combined(sources, follow_up)
    }

    /// Ends the case, because the function gave an error for a follow-up but not for the source.
    pub fn fail_with(&mut self, call: usize, error: &dyn Debug) {
        if self
            .conclude(Judgement::because("the source succeeded, but the follow-up did not".into()))
            || self.tracing
        {
            self.note_output(call, error);
        }
    }

    /// Ends the case. Returns whether its outputs are to be noted now, in case they never come again.
    #[inline(always)]
    pub fn conclude(&mut self, judgement: Judgement) -> bool {
        (self.judged, self.degree, self.detail) = (true, judgement.degree, judgement.detail);
        self.degree < self.min_degree && self.purpose == Purpose::Search
    }

    #[cold]
    pub(super) fn reason(&self) -> Option<String> {
        let detail = self.detail.as_ref()?;
        let degree = detail.is_graded.then(|| {
            format!("the degree is {}, and `min_degree` is {}", self.degree, self.min_degree)
        });
        [detail.reason.clone(), degree]
            .into_iter()
            .flatten()
            .reduce(|reason, degree| format!("{reason}: {degree}"))
    }

    pub fn note_input(&mut self, index: usize, arguments: &[&dyn Debug]) {
        let call = self.trace.call(index);
        (call.arguments, call.input_files) =
            collect(|| arguments.iter().map(|&argument| one_line(argument)).collect());
        if index > 0 {
            call.link = self.link;
        }
    }

    /// Marks the second call as one on a source.
    pub fn note_combination(&mut self) {
        self.trace.combines = true;
    }

    pub fn note_output(&mut self, index: usize, output: &dyn Debug) {
        let call = self.trace.call(index);
        call.output_files = collect(|| one_line(output)).1;
        call.output = Some(Shown::new(output));
    }

    pub fn note_expected(&mut self, call: usize, expected: &dyn Debug) {
        self.trace.call(call).expected = Some(Shown::new(expected));
    }

    pub fn note_given(&mut self, name: &'static str, value: &dyn Debug) {
        self.trace.givens.push(Given { call: self.trace.base, name, value: one_line(value) });
    }
}

#[cold]
fn too_few(least: usize) -> ! {
    misuse(format!(
        "this relation needs {least} or more follow-ups; write `transform = [first, second]`"
    ))
}
