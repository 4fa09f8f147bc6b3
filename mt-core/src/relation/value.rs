//! The type of every library relation.

use std::fmt;

use super::judgement::{Judge, Judgement};
use crate::panics::misuse;

type Pairwise<O> = Box<dyn Fn(&O, &O) -> Judgement>;
type Joint<O> = Box<dyn Fn(&O, &[O]) -> Judgement>;

/// Says how outputs of type `O` must relate.
///
/// Its closure returns `bool`, a `Result<(), E>` whose error says why it fails, a
/// [`Degree`](super::Degree), or `()` after assertions.
///
/// ```
/// use mt_core::prelude::*;
///
/// fn same_parity() -> Relation<u32> {
///     Relation::new(|source: &u32, follow_up: &u32| match source.abs_diff(*follow_up) % 2 {
///         0 => Ok(()),
///         _ => Err("one is odd and the other even"),
///     })
/// }
///
/// let outcome = Check::new(0..100, shift(2), |n: u32| n * n, same_parity()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub struct Relation<O> {
    form: Predicate<O>,
    /// With fewer follow-ups than this, the relation would hold whatever the outputs.
    least_follow_ups: usize,
}

enum Predicate<O> {
    Pairwise(Pairwise<O>),
    Joint(Joint<O>),
}

impl<O> Relation<O> {
    /// A relation between the source's output and a follow-up's. With several follow-ups, it must
    /// hold for each.
    pub fn new<J: Judge>(check: impl Fn(&O, &O) -> J + 'static) -> Self {
        let check = move |source: &O, follow_up: &O| check(source, follow_up).judgement();
        Self { form: Predicate::Pairwise(Box::new(check)), least_follow_ups: 0 }
    }

    /// A relation that sees the source's output and those of all the follow-ups at once. With
    /// `expect`, it sees one follow-up at a time, beside what is expected of it.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let midway = Relation::joint(|x: &i32, ends: &[i32]| 2 * x == ends[0] + ends[1]);
    /// let outcome = Check::new(-99..99, shift(-1), |x| 3 * x, midway).also(shift(1)).run();
    /// assert_eq!(outcome.verdict(), Verdict::Held);
    /// ```
    pub fn joint<J: Judge>(check: impl Fn(&O, &[O]) -> J + 'static) -> Self {
        let check = move |source: &O, follow_ups: &[O]| check(source, follow_ups).judgement();
        Self { form: Predicate::Joint(Box::new(check)), least_follow_ups: 0 }
    }

    pub(super) fn needing(self, least_follow_ups: usize) -> Self {
        Self { least_follow_ups, ..self }
    }

    #[inline(always)]
    pub(crate) fn judge(&self, source: &O, follow_ups: &[O]) -> Judgement {
        if follow_ups.len() < self.least_follow_ups {
            too_few(self.least_follow_ups);
        }
        match (&self.form, follow_ups) {
            (Predicate::Pairwise(check), [only]) => (**check)(source, only),
            (Predicate::Pairwise(check), _) => {
                Judgement::of_all(follow_ups.iter().map(|follow_up| check(source, follow_up)))
            }
            (Predicate::Joint(check), _) => check(source, follow_ups),
        }
    }

    /// Judges a follow-up that was made of several sources. A joint relation takes it for the whole,
    /// and the sources for the parts.
    pub(crate) fn judge_combined(&self, sources: &[O], follow_up: &O) -> Judgement {
        match &self.form {
            Predicate::Pairwise(check) => {
                Judgement::worst("source", sources.iter().map(|source| check(source, follow_up)))
            }
            Predicate::Joint(check) => check(follow_up, sources),
        }
    }
}

#[cold]
fn too_few(least: usize) -> ! {
    misuse(format!(
        "this relation needs {least} or more follow-ups; write `transform = [first, second]`"
    ))
}

impl<O> fmt::Debug for Relation<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Relation").finish_non_exhaustive()
    }
}
