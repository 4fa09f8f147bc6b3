//! The engine's side of one running case. Generated code and `Check` call these methods.

use std::fmt::Debug;
use std::sync::atomic::Ordering::Relaxed;

use super::progress::Progress;
use super::step::Step;
use super::trace::{Shown, Trace, one_line};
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
    /// Whether a follow-up differs from the source.
    pub changed: bool,
    /// Whether a follow-up repeats the source on purpose.
    pub(super) repeats: bool,
    /// Whether a violated relation notes the outputs that it saw, in case they never come again.
    pub(super) notes_violation: bool,
    /// Whether the relation was asked. If not, `assume` turned the case down.
    pub(super) judged: bool,
    pub(super) degree: f64,
    pub(super) detail: Option<Box<Detail>>,
    /// The least degree that passes.
    pub(super) min_degree: f64,
    pub(super) trace: Trace,
    pub(super) step: Step,
    pub(super) steps: u64,
    /// The count of steps at which to end the case, short of a step that hangs or aborts.
    pub(super) stop_at: u64,
    progress: &'a Progress,
}

impl<'a> Case<'a> {
    pub(super) fn new(progress: &'a Progress) -> Self {
        Self {
            rng: Rng::new(),
            listed: None,
            tracing: false,
            changed: false,
            repeats: false,
            notes_violation: true,
            judged: false,
            degree: 1.0,
            detail: None,
            min_degree: 1.0,
            trace: Trace::default(),
            step: Step::Generator,
            steps: 0,
            stop_at: 0,
            progress,
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, step: Step) {
        self.step = step;
        self.steps += 1;
        self.progress.steps.store(self.steps, Relaxed);
        if self.steps == self.stop_at {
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

    /// Ends the case. Returns whether its outputs are to be noted now.
    #[inline(always)]
    pub fn conclude(&mut self, judgement: Judgement) -> bool {
        (self.judged, self.degree, self.detail) = (true, judgement.degree, judgement.detail);
        self.degree < self.min_degree && self.notes_violation && !self.tracing
    }

    pub fn note_input(&mut self, call: usize, arguments: &[&dyn Debug]) {
        self.trace.call(call).arguments =
            arguments.iter().map(|&argument| one_line(argument)).collect();
    }

    pub fn note_output(&mut self, call: usize, output: &dyn Debug) {
        self.trace.call(call).output = Some(Shown::new(output));
    }

    pub fn note_expected(&mut self, call: usize, expected: &dyn Debug) {
        self.trace.call(call).expected = Some(Shown::new(expected));
    }

    pub fn note_given(&mut self, name: &'static str, value: &dyn Debug) {
        self.trace.givens.push((name, one_line(value)));
    }
}

#[cold]
fn too_few(least: usize) -> ! {
    misuse(format!(
        "this relation needs {least} or more follow-ups; write `transform = [first, second]`"
    ))
}
