//! The search's side of one running case. Generated code calls these methods, in this order.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use super::inverses::Inverse;
use super::outputs::{Abilities, Observation, OutputType, Pair};
use super::transforms::InputTransform;
use super::value::{Shape, Value};
use crate::choices::Literals;
use crate::equality::Equality;
use crate::execute::{Case, Ending, Evidence, Progress, Purpose};

/// An output of more items than this may take longer to judge than to make.
const LARGE: usize = 500;

/// A function whose generators and fixtures are built.
pub struct SearchedFunction<'a> {
    /// The number of `sources`.
    pub listed: usize,
    pub names: &'a [Option<String>],
    /// False for `input = none()`.
    pub generates: bool,
    pub literals: Literals,
    pub shapes: &'a [Shape],
    pub case: &'a mut dyn FnMut(&mut Case<'_>, &mut Trial<'_, '_>) -> Ending,
}

/// What is done with a function once it is built.
pub type Driver<'a> = &'a mut dyn FnMut(SearchedFunction<'_>);

/// How far a case is to go.
pub(super) enum Goal<'a> {
    Draw,
    Call,
    Invert(Inverse),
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
    pub purpose: Purpose,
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
    pub differs: bool,
    /// Only for [`Goal::Invert`].
    pub is_restored: bool,
    /// Only for [`Goal::Call`].
    pub output: Option<(OutputType, Option<Value>)>,
    /// What the job's purpose recorded.
    pub evidence: Evidence,
    pub k: Option<Value>,
}

pub struct Trial<'a, 'j> {
    pub(super) job: Job<'j>,
    pub(super) progress: &'a Progress,
    pub(super) started: Instant,
    pub(super) record: Record,
}

impl<'j> Trial<'_, 'j> {
    #[inline]
    pub fn supplied(&self) -> Option<&'j [Value]> {
        self.job.source
    }

    /// Takes a source that obeys `assume`, and says whether to call the function on it.
    #[inline]
    pub fn start(&mut self, source: Vec<Value>) -> bool {
        if !(self.job.admits)(0, &source) {
            return false;
        }
        (self.record.inputs[0], self.record.milestone) = (source, Milestone::Drawn);
        self.started = Instant::now();
        !matches!(self.job.goal, Goal::Draw)
    }

    /// Has `restores` try an inverse on the source's output, if that is the goal.
    #[inline]
    pub fn invert(&mut self, restores: &dyn Fn(Inverse) -> bool) {
        if let Goal::Invert(inverse) = self.job.goal {
            self.record.is_restored = restores(inverse);
        }
    }

    /// Takes the source's output, and gives the follow-up.
    pub fn derive<O>(
        &mut self,
        case: &mut Case<'_>,
        abilities: &Abilities<O>,
        output: &O,
    ) -> Option<&[Value]> {
        (self.record.times[0], self.record.milestone) = (self.started.elapsed(), Milestone::Called);
        self.record.cost = self.record.times[0];
        let Goal::Relate { transform, unrelated, .. } = self.job.goal else {
            self.record.output = Some((abilities.output_type(output), abilities.value_of(output)));
            return None;
        };
        let source = &self.record.inputs[0];
        let k = self.record.k.insert(transform.parameter.draw(source, &mut case.rng));
        let output =
            if transform.action.needs_output() { abilities.value_of(output) } else { None };
        self.record.inputs[1] = match unrelated {
            Some(unrelated) => unrelated.to_vec(),
            None => transform.follow_up(source, k, output, &mut case.rng)?,
        };
        self.record.milestone = Milestone::Derived;
        Some(&self.record.inputs[1])
    }

    /// Hears that the follow-up obeys `assume`, and says whether to call the function on it.
    #[inline]
    pub fn follow(&mut self, to_source: Equality) -> bool {
        let differs = !matches!(to_source, Equality::Same);
        (self.record.differs, self.record.milestone) = (differs, Milestone::Assumed);
        if !(self.job.admits)(1, &self.record.inputs[1]) {
            return false;
        }
        self.record.milestone = Milestone::Admitted;
        self.started = Instant::now();
        true
    }

    pub fn compare<O>(&mut self, abilities: Abilities<O>, [source, follow_up]: [&O; 2]) {
        (self.record.times[1], self.record.milestone) = (self.started.elapsed(), Milestone::Judged);
        let mut cost = self.record.times[1];
        if let (Goal::Relate { judge, .. }, Some(k)) = (&mut self.job.goal, &self.record.k) {
            let (values, surplus) = (OnceCell::new(), OnceCell::new());
            let outputs = &Pair { abilities, source, follow_up, values, surplus };
            self.progress
                .untimed(&mut || judge(&Observation { inputs: &self.record.inputs, k, outputs }));
            if outputs.values.get().is_some_and(|[a, b]| a.len().max(b.len()) > LARGE) {
                cost = self.started.elapsed();
            }
        }
        self.record.cost += cost;
    }
}
