//! The search's side of one running case. Generated code calls these methods, in this order.

use std::cell::OnceCell;
use std::fmt::Debug;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::outputs::{Abilities, Observation, OutputType, Pair};
use super::transforms::InputTransform;
use super::value::{Shape, Value};
use super::watch::Watch;
use crate::choices::Rng;
use crate::generate::Generator;
use crate::runner::Step;

/// An output of more items than this may take longer to judge than to make.
const LARGE: usize = 500;

/// A function whose generators and fixtures are built.
pub struct SearchedFunction<'a> {
    /// The number of `sources`.
    pub listed: usize,
    /// False for `input = none()`.
    pub generates: bool,
    pub shapes: &'a [Shape],
    pub case: &'a mut dyn FnMut(&mut Trial<'_, '_>),
}

/// What is done with a function once it is built.
pub type Driver<'a> = &'a mut dyn FnMut(SearchedFunction<'_>);

/// How far a case is to go.
pub(super) enum Goal<'a> {
    Draw,
    Call,
    Relate {
        transform: &'a InputTransform,
        /// An unrelated input, to take the place of the follow-up.
        unrelated: Option<&'a [Value]>,
        judge: &'a mut dyn FnMut(&Observation<'_>),
    },
}

pub(super) struct Job<'a> {
    /// The source, unless it is to be drawn.
    pub source: Option<&'a [Value]>,
    pub goal: Goal<'a>,
    /// Whether an input may be run, as the source (0) or as the follow-up (1).
    pub admits: &'a dyn Fn(usize, &[Value]) -> bool,
    /// Whether values are to be noted as text.
    pub shows: bool,
}

/// How far a case got.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Milestone {
    #[default]
    Drawing,
    Drawn,
    Called,
    Derived,
    /// The follow-up obeys `assume`.
    Assumed,
    Admitted,
    /// With `skip_errors`, the follow-up gave an error.
    Refused,
    Judged,
}

/// What a case left behind. Each pair is of the source and the follow-up.
#[derive(Default)]
pub(super) struct Record {
    pub milestone: Milestone,
    pub inputs: [Vec<Value>; 2],
    pub times: [Duration; 2],
    /// The time that the function took, and the judge too if an output is large.
    pub cost: Duration,
    /// Whether the latest call was left out, because it is known to hang.
    pub hangs: bool,
    pub differs: bool,
    /// Only for [`Goal::Call`].
    pub output: Option<(OutputType, Option<Value>)>,
    pub shown_inputs: [String; 2],
    pub shown_outputs: [String; 2],
    pub k: Option<Value>,
}

pub struct Trial<'a, 'j> {
    /// The position in `sources` of a source that is not to be generated.
    pub listed: Option<usize>,
    pub tracing: bool,
    pub(super) job: Job<'j>,
    pub(super) rng: &'a mut Rng,
    pub(super) watch: &'a Watch,
    /// That of the source's call. The follow-up's is the next.
    pub(super) call_id: u64,
    pub(super) step: Step,
    pub(super) started: Instant,
    pub(super) record: Record,
}

impl<'j> Trial<'_, 'j> {
    #[inline]
    pub fn supplied(&self) -> Option<&'j [Value]> {
        self.job.source
    }

    pub fn draw<G: Generator>(&mut self, generator: &G) -> G::Value {
        self.rng.draw_by_ref(generator)
    }

    #[inline]
    pub fn enter(&mut self, step: Step) {
        self.step = step;
        if let Step::Function(_) = step {
            self.started = Instant::now();
        }
    }

    #[inline]
    pub fn note_input(&mut self, index: usize, arguments: &[&dyn Debug]) {
        let shown: Vec<String> = arguments.iter().map(|argument| format!("{argument:?}")).collect();
        self.record.shown_inputs[index] = shown.join(", ");
    }

    #[inline]
    pub fn note_output(&mut self, index: usize, output: &dyn Debug) {
        self.record.shown_outputs[index] = format!("{output:?}");
    }

    /// Takes a source that obeys `assume`, and says whether to call the function on it.
    #[inline]
    pub fn start(&mut self, source: Vec<Value>) -> bool {
        if !(self.job.admits)(0, &source) {
            return false;
        }
        (self.record.inputs[0], self.record.milestone) = (source, Milestone::Drawn);
        !matches!(self.job.goal, Goal::Draw) && self.may_call(0)
    }

    /// Takes the source's output, and gives the follow-up.
    pub fn derive<O>(&mut self, abilities: &Abilities<O>, output: &O) -> Option<&[Value]> {
        (self.record.times[0], self.record.milestone) = (self.started.elapsed(), Milestone::Called);
        self.record.cost = self.record.times[0];
        let Goal::Relate { transform, unrelated, .. } = self.job.goal else {
            self.record.output = Some((abilities.output_type(output), abilities.value_of(output)));
            return None;
        };
        let source = &self.record.inputs[0];
        let k = self.record.k.insert(transform.parameter.draw(source, self.rng));
        let output =
            if transform.action.needs_output() { abilities.value_of(output) } else { None };
        self.record.inputs[1] = match unrelated {
            Some(unrelated) => unrelated.to_vec(),
            None => transform.follow_up(source, k, output, self.rng)?,
        };
        self.record.milestone = Milestone::Derived;
        Some(&self.record.inputs[1])
    }

    /// Hears that the follow-up obeys `assume`, and says whether to call the function on it.
    #[inline]
    pub fn follow(&mut self, differs_from_source: bool) -> bool {
        (self.record.differs, self.record.milestone) = (differs_from_source, Milestone::Assumed);
        if !(self.job.admits)(1, &self.record.inputs[1]) {
            return false;
        }
        self.record.milestone = Milestone::Admitted;
        self.may_call(1)
    }

    #[inline]
    pub fn fail_with(&mut self, _: usize, _: &dyn Debug) {
        self.record.milestone = Milestone::Refused;
    }

    pub fn compare<O>(&mut self, abilities: Abilities<O>, [source, follow_up]: [&O; 2]) {
        (self.record.times[1], self.record.milestone) = (self.started.elapsed(), Milestone::Judged);
        self.watch.call_id.store(0, Relaxed);
        let mut cost = self.record.times[1];
        if let (Goal::Relate { judge, .. }, Some(k)) = (&mut self.job.goal, &self.record.k) {
            let (values, surplus) = (OnceCell::new(), OnceCell::new());
            let outputs = &Pair { abilities, source, follow_up, values, surplus };
            judge(&Observation { inputs: &self.record.inputs, k, outputs });
            if outputs.values.get().is_some_and(|[a, b]| a.len().max(b.len()) > LARGE) {
                cost = self.started.elapsed();
            }
        }
        self.record.cost += cost;
    }

    #[inline]
    fn may_call(&mut self, call: u64) -> bool {
        self.watch.call_id.store(self.call_id + call, Relaxed);
        self.record.hangs = self.watch.hung.contains(&(self.call_id + call));
        !self.record.hangs
    }
}
