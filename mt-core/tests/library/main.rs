//! What each library value does, at its edges too.

mod generators;
mod relations;
mod text;
mod transforms;

use std::collections::BTreeSet;
use std::fmt::Debug;

use mt_core::prelude::*;

/// What `relation` makes of these outputs: `None` if it holds, and otherwise its reason.
fn judge<O: Clone + Debug>(relation: Relation<O>, source: O, follow_ups: &[O]) -> Option<String> {
    let output =
        |index: usize| if index == 0 { source.clone() } else { follow_ups[index - 1].clone() };
    let check = Check::new(just(0), shift(1), output, relation);
    let outcome = (2..=follow_ups.len())
        .fold(check, |check, k| check.also(shift(k)))
        .run_with(Settings::new().cases(1));
    let report = outcome.to_string();
    let reason =
        report.split_once("  reason").and_then(|(_, rest)| rest.split("\n\n").next()).unwrap_or("");
    match outcome.verdict() {
        Verdict::Held => None,
        Verdict::Violated => Some(reason.lines().map(str::trim).collect::<Vec<_>>().join("; ")),
        _ => panic!("{report}"),
    }
}

/// The follow-ups of `source` in 200 cases, without those that are skipped.
fn follow_ups<I: Clone + 'static>(transform: Transform<I>, source: I) -> Vec<I> {
    let transform = std::rc::Rc::new(transform);
    from_fn(move |rng| transform.apply(source.clone(), rng)).samples(1).take(200).collect()
}

#[test]
fn a_generator_outlives_what_its_values_were_read_from() {
    let generator = {
        let words = [String::from("ab")];
        weighted(words.iter().map(|word| (1, one_of(word.chars()))))
    };
    assert_eq!(BTreeSet::from_iter(generator.samples(1).take(50)), ['a', 'b'].into());
}

/// The distinct follow-ups, in order.
fn reached<I: Clone + Ord + 'static>(transform: Transform<I>, source: I) -> Vec<I> {
    Vec::from_iter(BTreeSet::from_iter(follow_ups(transform, source)))
}
