//! `batch`: the same cases in fewer calls, and what a batch alone does wrong.

use std::cell::RefCell;
use std::sync::Mutex;

use mt_core::prelude::*;

use crate::{assert_reports, find, run, shrunk};

/// The length of each batch, and all items.
static CALLS: Mutex<(Vec<usize>, Vec<String>)> = Mutex::new((Vec::new(), Vec::new()));

#[metamorphic(batch = 32, transform = suffix(just("!")), expect = |n| n + 1, ignore)]
fn counted(texts: &[&str]) -> Vec<usize> {
    let mut calls = CALLS.lock().unwrap();
    calls.0.push(texts.len());
    calls.1.extend(texts.iter().map(|&text| text.to_owned()));
    texts.iter().map(|text| text.len()).collect()
}

#[test]
fn a_thousand_cases_take_a_thirtieth_of_the_calls_and_no_item_twice() {
    assert_eq!(run("batches::counted_metamorphic::suffix").cases(), 1000);
    let (lengths, items) = &*CALLS.lock().unwrap();
    assert_eq!((lengths.len(), lengths.iter().max(), items.len()), (65, Some(&32), 2000));
}

/// Apart, since generators lean to the literals of an annotated function.
fn faulty(n: u32) -> u32 {
    if n % 211 == 100 { 0 } else { n }
}

/// Each relation, on a function of one item and on one of many.
macro_rules! twins {
    ($($keys:tt),*) => {
        #[metamorphic(defaults, should_fail, seed = 1)]
        $(#[metamorphic $keys])*
        fn one(n: u32) -> u32 {
            faulty(n)
        }

        #[metamorphic(defaults, should_fail, seed = 1, batch = 7)]
        $(#[metamorphic $keys])*
        fn many(ns: Vec<u32>) -> Vec<u32> {
            ns.into_iter().map(faulty).collect()
        }
    };
}
twins!(
    (name = plain, input = 0..100_000, transform = shift_by(1..9), relation = greater()),
    (name = small, input = 0..300, transform = shift(1), relation = greater()),
    (
        name = skipping,
        input = 0..100_000,
        assume = |n| n % 3 == 0,
        transform = shift(1),
        relation = greater()
    ),
    (
        name = late,
        input = 0..100_000,
        transform = |_, #[output] n, #[rng] rng| n + rng.draw(1..9),
        relation = greater()
    ),
    (
        name = selected,
        input = 0..100_000,
        select = adaptive(),
        transform = shift(1),
        relation = greater()
    ),
    (name = listed, input = none(), sources = 0..400, transform = shift(1), relation = greater()),
    (name = varying, input = 0..100_000, transforms = |n| n + 1..n + n % 4, relation = greater()),
    (name = combined, input = 0..100_000, combine = |a, b| a + b, expect = |a, b| a + b),
    (name = round_trip, input = 0..100_000, inverse = |n| n),
    (name = alone, input = 1..100_000, property = |n| n > 0),
    (name = modelled, input = 0..100_000, follow_up = |n| n),
    (name = repeated, input = 0..100_000, repeat = 3, transform = shift(1), relation = greater()),
    (name = chained, chain = [plain, late])
);

#[test]
fn a_seed_gives_the_same_first_failure_in_every_form() {
    for name in crate::names("batches::one_metamorphic") {
        for seed in 0..5 {
            let [one, many] = ["one", "many"].map(|function| {
                let outcome = find(&format!("batches::{function}_metamorphic::{name}"))
                    .run_with(Settings::new().seed(seed));
                let (source, counts) =
                    (outcome.source().map(str::to_owned), (outcome.cases(), outcome.skipped()));
                (
                    outcome.verdict(),
                    outcome.first_failure(),
                    counts,
                    source,
                    outcome.follow_ups().to_vec(),
                )
            });
            assert_eq!(one, many, "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_token_replays() {
    let test = "batches::many_metamorphic::late";
    let first = run(test);
    let again = find(test).run_with(Settings::new().replay(first.replay().unwrap()));
    assert_eq!((again.verdict(), again.source()), (Verdict::Violated, first.source()));
}

#[metamorphic(defaults, batch = 8, input = 0..1000, transform = shift(1), relation = at_least(), ignore)]
#[metamorphic(name = holds)]
fn without_duplicates(ns: &[u32]) -> Vec<u32> {
    std::collections::BTreeSet::from_iter(ns.iter().map(|_| 0)).into_iter().collect()
}

#[metamorphic(batch = 8, input = 0..1000, transform = shift(1), relation = at_least(), ignore)]
fn without_large(ns: &[u32]) -> Vec<u32> {
    ns.iter().copied().filter(|&n| n < 500).collect()
}

#[test]
fn the_wrong_number_of_outputs_is_named() {
    let test = "batches::without_duplicates_metamorphic::holds";
    assert_reports(
        test,
        &["relation error", "wrong number of outputs, 1 for 7", "does that alone"],
    );
    let test = "batches::without_large_metamorphic::shift";
    assert_reports(test, &["relation error", "wrong number of outputs, 0 for 1"]);
    assert_eq!(shrunk(test), "499 -> 500");
}

#[metamorphic(defaults, batch = 16, input = vecs(0..9, 2..9), transform = reverse(), ignore)]
#[metamorphic(name = strict)]
#[metamorphic(name = under_a_rate, max_rate = 0.1)]
#[metamorphic(name = retried, retry = 2)]
fn padded(lists: &[Vec<u8>]) -> Vec<usize> {
    vec![lists.iter().map(Vec::len).max().unwrap(); lists.len()]
}

#[metamorphic(batch = 16, input = vecs(0..9, 2..9), transform = reverse(), ignore)]
fn numbered(lists: &[Vec<u8>]) -> Vec<usize> {
    (0..lists.len()).collect()
}

#[test]
fn answers_that_depend_on_other_items_are_named_though_both_sides_have_the_same_company() {
    let tests =
        ["strict", "under_a_rate", "retried"].map(|name| format!("padded_metamorphic::{name}"));
    for test in tests.iter().map(String::as_str).chain(["numbered_metamorphic::reverse"]) {
        assert_reports(
            &format!("batches::{test}"),
            &["relation error", "depend on its other items", "outputs alone"],
        );
    }
}

#[metamorphic(batch = 8, input = 0..1000, transform = shift(1), relation = greater(), ignore)]
fn panicking(ns: &[u32]) -> Vec<u32> {
    ns.iter().inspect(|&&n| assert!(n < 500, "too large")).copied().collect()
}

#[metamorphic(batch = 8, input = 0..1000, transform = shift(1), relation = greater(), skip_errors, ignore)]
fn limited(ns: &[u32]) -> std::io::Result<Vec<u32>> {
    if ns.len() > 4 { Err(std::io::Error::other("too many")) } else { Ok(ns.to_vec()) }
}

#[test]
fn a_panic_is_that_of_its_item_and_a_failure_of_no_item_is_that_of_the_batch() {
    let test = "batches::panicking_metamorphic::shift";
    assert_eq!((run(test).verdict(), shrunk(test)), (Verdict::Panicked, "499 -> 500".into()));
    assert_reports(
        "batches::limited_metamorphic::shift",
        &["relation error", "a batch of 7 items gave", "too many"],
    );
}

#[metamorphic(batch = 8, input = strings("12x", 1..4), transform = prefix(just("0")), skip_errors)]
fn parsed(texts: &[String]) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
    Ok(texts.iter().map(|text| text.parse()).collect::<Result<_, _>>()?)
}

#[metamorphic(batch = 8, fixture(log = Vec::new()), transform = swap_args(), follow_up = sums,
    relation = |a, b| a == b)]
async fn sums(log: &mut Vec<usize>, pairs: &[(u8, u8)]) -> Vec<u32> {
    log.push(pairs.len());
    pairs.iter().map(|&(a, b)| u32::from(a) + u32::from(b)).collect()
}

#[metamorphic(batch = 8, fixture(seen = RefCell::new(0)), input = 0..100, cases = 50,
    follow_up = |n| { *seen.borrow_mut() += 1; assert!(*seen.borrow() <= 50); n })]
fn beside_a_closure(seen: &RefCell<u32>, ns: &[u32]) -> Vec<u32> {
    let _ = seen;
    ns.to_vec()
}

#[metamorphic(batch = 8, input = strings("1x", 1..3), transform = prefix(just("0")), skip_errors, ignore)]
fn overrun(texts: &[String]) -> Vec<Option<u32>> {
    assert!(texts.len() < 8, "no room");
    texts.iter().map(|text| text.parse().ok()).collect()
}

#[test]
fn an_error_of_an_item_does_not_excuse_a_panic_of_its_batch() {
    assert_reports(
        "batches::overrun_metamorphic::prefix",
        &["a batch of 8 items panicked: no room"],
    );
}

#[metamorphic(batch = 8, fixture(next = RefCell::new(0)), cases = 50, transform = |_| { *next.borrow_mut() += 1; *next.borrow() },
    relation = |_, echo, #[inputs] (_, id)| echo == id)]
fn with_fresh_ids(next: &RefCell<u32>, ids: &[u32]) -> Vec<u32> {
    let _ = next;
    ids.to_vec()
}
