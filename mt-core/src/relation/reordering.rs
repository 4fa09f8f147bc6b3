//! The expectation for a function that answers several queries at once.

use crate::equality::Equality;
use crate::panics::{assume, misuse};
use crate::transform::Sequence;

/// For `expect`: the output, reordered as the input was. If `f([a, b])` is `[m, n]`, then
/// `f([b, a])` must be `[n, m]`.
///
/// ```
/// # use mt_core::metamorphic;
/// #[metamorphic(transform = permute(), expect = reordered(), relation = approx(1e-9))]
/// pub fn centred(xs: &[f64]) -> Vec<f64> {
///     let mean = xs.iter().sum::<f64>() / xs.len() as f64;
///     xs.iter().map(|x| x - mean).collect()
/// }
/// # assert_eq!(centred(&[1.0, 3.0]), [-1.0, 1.0]);
/// ```
///
/// It works with any transform that only reorders. Of several arguments, the queries are the one
/// that the transform does not plainly pass on, or else the arguments themselves. A source
/// is skipped if equal queries have different answers, since nothing tells where each has gone.
#[inline]
pub fn reordered() -> Reordered {
    Reordered(())
}

/// See [`reordered`].
#[derive(Clone, Copy, Debug)]
pub struct Reordered(());

impl Reordered {
    #[doc(hidden)]
    pub fn __expect<A: Sequence<Item: PartialEq>, Q: Sequence<Item: PartialEq>>(
        self,
        answers: A,
        source: Q,
        follow_up: Q,
    ) -> A {
        answers.rearrange(|answers| {
            source.rearrange(|source| {
                follow_up.rearrange(|follow_up| reorder(answers, source, follow_up));
            });
        })
    }
}

fn reorder<A: PartialEq, Q: PartialEq>(answers: &mut [A], source: &mut [Q], follow_up: &[Q]) {
    if answers.len() != source.len() {
        let (answers, queries) = (answers.len(), source.len());
        misuse(format!(
            "`reordered()` needs one answer for each query, but got {answers} for {queries}"
        ))
    }
    const UNFIT: &str = "`reordered()` needs a transform that only reorders the queries";
    if follow_up.len() != source.len() {
        misuse(UNFIT.into())
    }
    // All queries that hold a NaN look alike, so only `==` can show that their answers are the same.
    for (to, wanted) in follow_up.iter().enumerate() {
        let is_wanted = |query: &Q| !matches!(Equality::of(query, wanted), Equality::Different);
        let from =
            to + source[to..].iter().position(is_wanted).unwrap_or_else(|| misuse(UNFIT.into()));
        for other in from + 1..source.len() {
            assume(!is_wanted(&source[other]) || answers[other] == answers[from]);
        }
        source[to..=from].rotate_right(1);
        answers[to..=from].rotate_right(1);
    }
}
