//! What a [`Check`](super::Check) does with a source, in each form of relation.

use std::fmt::Debug;

use crate::equality::Equality;
use crate::execute::{Case, Ending, Slot, Step};
use crate::fallible::Fallible;
use crate::relation::{Judgement, Relation};
use crate::transform::Transform;

pub(super) type Function<'a, I, O> = Box<dyn Fn(I) -> O + 'a>;
type Expectation<'a, O> = Box<dyn Fn(&O) -> O + 'a>;

/// Makes a source that shares nothing with the others.
pub(super) type Remake<'a, I> = &'a dyn Fn(&mut Case<'_>) -> I;

/// Judges a source without a transform.
pub(super) type Alone<'a, I> = Box<dyn Fn(&mut Case<'_>, I, Remake<'_, I>) -> Ending + 'a>;

pub(super) enum CheckForm<'a, I, O> {
    Related(Related<'a, I, O>),
    Alone(Alone<'a, I>),
}

/// A source, and follow-ups that transforms derive from it.
pub(super) struct Related<'a, I, O> {
    pub function: Function<'a, I, O>,
    /// What the follow-ups run through, if not that.
    pub other: Option<Function<'a, I, O>>,
    pub follow_ups: Vec<FollowUp<'a, I, O>>,
    pub relation: Relation<O>,
}

pub(super) struct FollowUp<'a, I, O> {
    pub transform: Transform<I>,
    pub expect: Option<Expectation<'a, O>>,
}

/// What an inverse may return for a source of type `I`. `How` tells the ways apart.
#[diagnostic::on_unimplemented(
    message = "the inverse gives `{Self}`, but the source is `{I}`",
    note = "return the source's type, or a `Result` or `Option` of it"
)]
pub trait Restored<I, How>: Sized + Debug {
    #[doc(hidden)]
    fn open(self) -> Result<I, Self>;
}

impl<I: Debug> Restored<I, ()> for I {
    fn open(self) -> Result<I, Self> {
        Ok(self)
    }
}

impl<I: Debug, E: Debug> Restored<I, Result<(), ()>> for Result<I, E> {
    fn open(self) -> Result<I, Self> {
        Fallible::open(self)
    }
}

impl<I: Debug> Restored<I, Option<()>> for Option<I> {
    fn open(self) -> Result<I, Self> {
        Fallible::open(self)
    }
}

/// The call of this number, which a report shows.
pub(super) fn call<I: Debug, O: Debug>(
    case: &mut Case<'_>,
    number: usize,
    function: &dyn Fn(I) -> O,
    input: I,
) -> O {
    if case.traces() {
        case.show(Slot::Input(number), &[&input]);
    }
    case.enter(Step::Function(number));
    let output = function(input);
    if case.traces() {
        case.show(Slot::Output(number), &[&output]);
    }
    output
}

/// The source, for a transform or a function to consume.
pub(super) fn own<I: Clone>(case: &Case<'_>, source: &I, remake: Remake<'_, I>) -> I {
    if case.remakes() { case.remake(0, remake) } else { source.clone() }
}

impl<I: Clone + PartialEq + Debug, O: Debug> Related<'_, I, O> {
    pub fn run(&self, case: &mut Case<'_>, source: I, remake: Remake<'_, I>) -> Ending {
        if !case.derives() {
            call(case, 0, &self.function, source);
            return Ending::Skipped;
        }
        let mut inputs = vec![source];
        for FollowUp { transform, .. } in &self.follow_ups {
            let follow_up = case.transform(transform, own(case, &inputs[0], remake));
            let equality = match self.other {
                Some(_) => Equality::Different,
                None => Equality::of(&follow_up, &inputs[0]),
            };
            case.compare(equality, &follow_up, &inputs[0]);
            if case.traces() {
                case.show(Slot::Input(inputs.len()), &[&follow_up]);
            }
            inputs.push(follow_up);
        }
        let mut outputs = Vec::with_capacity(inputs.len());
        for (number, input) in inputs.into_iter().enumerate() {
            let other = self.other.as_ref().filter(|_| number > 0);
            outputs.push(call(case, number, other.unwrap_or(&self.function), input));
        }
        let judgement = self.judge(case, &outputs[0], &outputs[1..]);
        if case.is_new_violation(&judgement) {
            for (call, output) in outputs.iter().enumerate() {
                case.show(Slot::Output(call), &[output]);
            }
        }
        Ending::Judged(judgement)
    }

    fn judge(&self, case: &mut Case<'_>, source: &O, follow_ups: &[O]) -> Judgement {
        if self.follow_ups.iter().all(|follow_up| follow_up.expect.is_none()) {
            case.enter(Step::Relation);
            return self.relation.judge(source, follow_ups);
        }
        let mut judge = |index: usize| {
            case.enter(Step::Expect);
            let expected = self.follow_ups[index].expect.as_ref().map(|expect| expect(source));
            if let Some(expected) = expected.as_ref().filter(|_| case.traces()) {
                case.show(Slot::Expected(index + 1), &[expected]);
            }
            case.enter(Step::Relation);
            self.relation.judge(expected.as_ref().unwrap_or(source), &follow_ups[index..=index])
        };
        if follow_ups.len() == 1 {
            judge(0)
        } else {
            Judgement::of_all((0..follow_ups.len()).map(judge))
        }
    }
}
