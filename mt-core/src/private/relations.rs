//! Brings each form of relation to a judgement.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use crate::panics::misuse;
use crate::relation::{Judge, Judgement, Relation};

#[inline(always)]
pub fn relate<O>(relation: &Relation<O>, source: &O, follow_ups: &[O]) -> Judgement {
    relation.judge(source, follow_ups)
}

/// `actual` comes first, so that a type error points at the expected value.
#[inline(always)]
pub fn relate_expected<O>(relation: &Relation<O>, actual: &O, expected: &O) -> Judgement {
    relation.judge(expected, std::slice::from_ref(actual))
}

pub fn relate_combined<O>(relation: &Relation<O>, sources: &[O], follow_up: &O) -> Judgement {
    relation.judge_combined(sources, follow_up)
}

/// Makes a judgement out of what a relation's closure returned.
pub struct Answer<T>(PhantomData<T>);

impl<T> Answer<T> {
    #[inline(always)]
    pub fn of(_: &T) -> Self {
        Self(PhantomData)
    }
}

/// The error type of a closure that names none, into which `?` converts.
pub struct Reason(String);

impl<E: Display> From<E> for Reason {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Answer<Result<(), Reason>> {
    #[inline(always)]
    pub fn judge(self, answer: Result<(), Reason>) -> Judgement {
        Judge::judgement(answer.map_err(|reason| reason.0))
    }
}

pub trait OtherAnswer<T>: Sized {
    fn judge(self, answer: T) -> Judgement;
}

impl<T: Judge> OtherAnswer<T> for Answer<T> {
    #[inline(always)]
    fn judge(self, answer: T) -> Judgement {
        answer.judgement()
    }
}

/// The last resort, since it takes `&self`: an error without `Display`, or else a compile error.
pub trait DebugAnswer<T> {
    fn judge(&self, answer: T) -> Judgement
    where
        T: DebugJudge,
    {
        answer.judgement()
    }
}

impl<T> DebugAnswer<T> for Answer<T> {}

#[diagnostic::on_unimplemented(
    message = "a relation cannot return `{Self}`",
    label = "expected a verdict",
    note = "return `bool`, `Result<(), E>`, a `Degree`, or `()` and use assertions"
)]
pub trait DebugJudge {
    fn judgement(self) -> Judgement;
}

#[diagnostic::do_not_recommend]
impl<E: Debug> DebugJudge for Result<(), E> {
    fn judgement(self) -> Judgement {
        Judge::judgement(self.map_err(|error| crate::counters::uncounted(|| format!("{error:?}"))))
    }
}

#[diagnostic::on_unimplemented(
    message = "the output `{Self}` cannot be compared with `==`, which is the default relation",
    label = "has no `PartialEq`",
    note = "write `#[derive(PartialEq)]` on the type, or `observe = |out| ..`, or `relation = |a, b| ..`"
)]
pub trait Comparable {
    fn equals(&self, other: &Self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: PartialEq> Comparable for T {
    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        *self == *other
    }
}

pub fn judge_each<O>(outputs: Vec<O>, mut judge: impl FnMut(usize, O) -> Judgement) -> Judgement {
    Judgement::of_all(outputs.into_iter().enumerate().map(|(index, output)| judge(index, output)))
}

/// Refuses what `observe` returned if its type has only one value.
#[inline(always)]
pub fn require_content<O>(_: &O) {
    if size_of::<O>() == 0 {
        misuse(format!(
            "`observe` returns `{}`, so there is nothing to compare; return the value, as in `|mut out| {{ out.sort(); out }}`",
            std::any::type_name::<O>()
        ))
    }
}

pub fn default_relation<O: Comparable>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| follow_up.equals(source))
}
