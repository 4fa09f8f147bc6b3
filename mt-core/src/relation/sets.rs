//! Relations between collections. They count duplicates.

use std::fmt::Debug;
use std::slice;

use super::elements::{Container, Elements, Overlap};
use super::judgement::{Judgement, Weakness};
use super::value::Relation;
use crate::debug_text::one_line;

/// How many offending items a reason lists.
const SHOWN: usize = 5;

const MISSING: &str = "missing from the follow-up's output";
const EXTRA: &str = "only in the follow-up's output";

const UNEQUAL_TO_ITSELF: &str = "an element is not `==` to itself, as NaN is not, so nothing \
    matches it; `observe` something that is, such as each float's `to_bits()`";
const NO_ORDER: &str = "the order of a hash set, a hash map or a heap means nothing; \
    use `subset()`, or `observe` the elements as a sorted `Vec`";

/// The follow-up's output has the source's elements, in any order.
///
/// Like the other set relations it counts duplicates, and works on vectors, slices, arrays, sets,
/// maps, strings and `Option`.
///
/// ```
/// # use mt_core::prelude::*;
/// let odd = |xs: Vec<u8>| xs.into_iter().filter(|x| x % 2 == 1).collect::<Vec<_>>();
/// assert_eq!(Check::new(any(), permute(), odd, same_elements()).run().verdict(), Verdict::Held);
/// ```
///
/// # Text
///
/// The elements of text are its characters, so `"al,34\nbo,12"` has those of `"al,21\nbo,34"`. A run
/// warns of that when an output has several lines or words. Say which elements you mean:
///
/// | Elements | Key |
/// |---|---|
/// | Lines | `observe = \|out\| out.lines().map(String::from).collect::<Vec<_>>()` |
/// | Words | `observe = \|out\| out.split_whitespace().map(String::from).collect::<Vec<_>>()` |
/// | Characters, with no warning | `observe = \|out\| out.chars().collect::<Vec<_>>()` |
pub fn same_elements<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        let overlap = Overlap::new(source.elements(), follow_up.elements());
        let judgement = none_of(&[(&overlap.only_left, MISSING), (&overlap.only_right, EXTRA)]);
        minding_text(judgement, source, slice::from_ref(follow_up))
    })
}

/// The follow-up's output is a subset of the source's.
///
/// On text it compares characters; [`same_elements`] says how to compare lines or words.
///
/// ```
/// # use mt_core::prelude::*;
/// let rest = |from: u8| (from..20).collect::<Vec<_>>();
/// assert_eq!(Check::new(0..20, shift(1), rest, subset()).run().verdict(), Verdict::Held);
/// ```
pub fn subset<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        let overlap = Overlap::new(source.elements(), follow_up.elements());
        let judgement = none_of(&[(&overlap.only_right, EXTRA)]);
        minding_text(judgement, source, slice::from_ref(follow_up))
    })
}

/// The follow-up's output is a superset of the source's.
///
/// On text it compares characters; [`same_elements`] says how to compare lines or words.
///
/// ```
/// # use mt_core::prelude::*;
/// let divisors = |n: u32| (1..=n).filter(|d| n % d == 0).collect::<Vec<_>>();
/// assert_eq!(Check::new(1..99, scale(2), divisors, superset()).run().verdict(), Verdict::Held);
/// ```
pub fn superset<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        let overlap = Overlap::new(source.elements(), follow_up.elements());
        let judgement = none_of(&[(&overlap.only_left, MISSING)]);
        minding_text(judgement, source, slice::from_ref(follow_up))
    })
}

/// The follow-up's output shares no element with the source's.
///
/// ```
/// # use mt_core::prelude::*;
/// let page = |n: u32| (10 * n..10 * n + 10).collect::<Vec<_>>();
/// assert_eq!(Check::new(0..99, shift(1), page, disjoint()).run().verdict(), Verdict::Held);
/// ```
pub fn disjoint<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        none_of(&[(&Overlap::new(source.elements(), follow_up.elements()).both, "in both outputs")])
    })
}

/// The follow-ups' outputs divide the source's among them: each element is in exactly one part.
///
/// On text it compares characters; [`same_elements`] says how to compare lines or words.
///
/// ```
/// # use mt_core::prelude::*;
/// let half = |upper| Transform::new(move |(a, b): (u8, u8), _| {
///     if upper { (a.midpoint(b), b) } else { (a, a.midpoint(b)) }
/// });
/// let between = |(a, b)| (a..b).collect::<Vec<u8>>();
/// let outcome = Check::new((0..9, 9..99), half(false), between, partition()).also(half(true)).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn partition<O: Elements>() -> Relation<O> {
    Relation::joint(|source: &O, parts: &[O]| {
        let overlap = Overlap::new(source.elements(), parts.iter().flat_map(O::elements).collect());
        let (repeated, foreign): (Vec<_>, Vec<_>) =
            overlap.only_right.into_iter().partition(|element| overlap.both.contains(element));
        let judgement = none_of(&[
            (&overlap.only_left, "in no part"),
            (&repeated, "in the parts more often than in the whole"),
            (&foreign, "in a part but not in the whole"),
        ]);
        minding_text(judgement, source, parts)
    })
}

/// Each element of the source's output is in some follow-up's. Unlike in a [`partition`], the parts
/// may overlap, and hold more.
///
/// On text it compares characters; [`same_elements`] says how to compare lines or words.
///
/// ```
/// # use mt_core::prelude::*;
/// let window = |n: i32| Vec::from_iter(n..n + 10);
/// let outcome = Check::new(0..99, shift(-3), window, complete()).also(shift(3)).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn complete<O: Elements>() -> Relation<O> {
    Relation::joint(|source: &O, parts: &[O]| {
        let overlap = Overlap::new(source.elements(), parts.iter().flat_map(O::elements).collect());
        minding_text(none_of(&[(&overlap.only_left, "in no part")]), source, parts)
    })
}

/// The two outputs differ in exactly the `expected` elements, each of which is in one and not the other.
///
/// ```
/// # use mt_core::prelude::*;
/// let odd = |xs: Vec<u8>| xs.into_iter().filter(|x| x % 2 == 1).collect::<Vec<_>>();
/// let outcome = Check::new(any(), include_run(just([6, 7])), odd, difference(vec![7])).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn difference<O: Elements + 'static>(expected: O) -> Relation<O> {
    Relation::new(move |source: &O, follow_up: &O| {
        let Overlap { mut only_left, only_right, .. } =
            Overlap::new(source.elements(), follow_up.elements());
        only_left.extend(only_right);
        let overlap = Overlap::new(expected.elements(), only_left);
        none_of(&[
            (&overlap.only_left, "expected to differ but the same"),
            (&overlap.only_right, "in only one output, unexpectedly"),
        ])
    })
}

/// The follow-up's output is the source's with some elements left out, and the rest in their order.
///
/// ```
/// # use mt_core::prelude::*;
/// let ranked = |mut scores: Vec<u8>| { scores.sort(); scores };
/// assert_eq!(Check::new(any(), exclude(), ranked, subsequence()).run().verdict(), Verdict::Held);
/// ```
pub fn subsequence<O: Elements>() -> Relation<O> {
    Relation::new(|source: &O, follow_up: &O| {
        let mut rest = source.elements().into_iter();
        let stray = follow_up
            .elements()
            .into_iter()
            .enumerate()
            .find(|(_, element)| !rest.any(|other| other == *element));
        let Some((at, element)) = stray else { return Judgement::HOLDS };
        let hint = match source.container() {
            Container::Unordered => Some(NO_ORDER),
            _ => hint_for(&element),
        };
        let element = one_line(&element);
        let reason = format!(
            "{element}, at position {at} of the follow-up's output, is new or out of order"
        );
        Judgement::because(reason).with_hint(hint)
    })
}

/// Texts can have the right characters and yet the wrong lines or words.
fn minding_text<O: Elements>(judgement: Judgement, source: &O, others: &[O]) -> Judgement {
    let has_parts = |output: &O| match output.container() {
        Container::Text(text) => text.split_whitespace().nth(1).or(text.lines().nth(1)).is_some(),
        _ => false,
    };
    if judgement.degree == 1.0 && (has_parts(source) || others.iter().any(has_parts)) {
        return Judgement::holds_weakly(Weakness::Characters);
    }
    judgement
}

fn hint_for<T: PartialEq>(offender: &T) -> Option<&'static str> {
    offender.ne(offender).then_some(UNEQUAL_TO_ITSELF)
}

/// Holds if every list is empty. Otherwise says, for each that is not, what its items are.
fn none_of<T: PartialEq + Debug>(offenders: &[(&[T], &str)]) -> Judgement {
    under_prover!(super::Judge::judgement(offenders.iter().all(|(items, _)| items.is_empty())));
    let reasons: Vec<String> = offenders
        .iter()
        .filter(|(items, _)| !items.is_empty())
        .map(|(items, fault)| {
            let mut shown: Vec<String> =
                items.iter().take(SHOWN).map(|item| one_line(item)).collect();
            shown.extend((items.len() > SHOWN).then(|| "...".into()));
            let subject = if items.len() == 1 { "item is" } else { "items are" };
            format!("{} {subject} {fault}: {}", items.len(), shown.join(", "))
        })
        .collect();
    if reasons.is_empty() {
        return Judgement::HOLDS;
    }
    let hint = offenders.iter().flat_map(|&(items, _)| items).find_map(hint_for);
    Judgement::because(reasons.join("\n")).with_hint(hint)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};

    use super::*;
    use crate::relation::Detail;

    fn detail<O>(relation: Relation<O>, source: O, follow_up: O) -> Detail {
        *relation.judge(&source, &[follow_up]).detail.unwrap_or_default()
    }

    #[test]
    fn text_of_several_lines_or_words_holds_only_weakly() {
        for relation in [same_elements, subset, superset, partition, complete] {
            let weakness = |source, follow_up| detail(relation(), source, follow_up).weakness;
            assert_eq!(weakness("al,34\nbo,12\n", "al,21\nbo,34\n"), Some(Weakness::Characters));
            assert_eq!(weakness("ab ", "a b"), Some(Weakness::Characters));
            assert_eq!(weakness("ab\n", "ba\n"), None);
            assert_eq!(weakness("a b", "c d"), None);
        }
        assert_eq!(detail(same_elements(), ['a', ' ', 'b'], ['b', ' ', 'a']).weakness, None);
    }

    #[test]
    fn a_failure_on_an_element_that_is_unequal_to_itself_has_a_hint() {
        for relation in [same_elements, subset, superset, partition, complete, subsequence] {
            assert_eq!(detail(relation(), [f64::NAN], [f64::NAN]).hint, Some(UNEQUAL_TO_ITSELF));
            assert_eq!(detail(relation(), [1.0], [2.0]).hint, None);
        }
    }

    #[test]
    fn a_failed_subsequence_of_what_has_no_order_has_a_hint() {
        let hints = [
            detail(subsequence(), HashSet::from([1]), [2].into()).hint,
            detail(subsequence(), HashMap::from([(1, 1)]), [(2, 2)].into()).hint,
            detail(subsequence(), &BinaryHeap::from([1]), &[2].into()).hint,
        ];
        assert_eq!(hints, [Some(NO_ORDER); 3]);
        assert_eq!(detail(subsequence(), BTreeSet::from([1]), [2].into()).hint, None);
    }
}
