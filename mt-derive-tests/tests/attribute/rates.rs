//! `max_rate`, and the violating cases under a rate.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;

use mt_core::Named;
use mt_core::prelude::*;

use crate::{assert_reports, run};

fn rows() -> impl Iterator<Item = Named<u32>> {
    (0..100).map(|n| Named::new(format!("row {n}"), n))
}

/// Ten rows of the hundred are too high, the later the more so.
#[metamorphic(defaults, input = none(), sources = rows(), follow_up = |n| f64::from(n), max_rate = 0.1)]
#[metamorphic(name = at_the_limit, relation = at_least())]
#[metamorphic(name = near, relation = approx_abs(0.5))]
#[metamorphic(name = judged, relation = |a, b| a <= b)]
#[metamorphic(name = tolerated, tolerate = 0.1)]
#[metamorphic(name = above, max_rate = 0.09, should_fail)]
fn score(n: u32) -> f64 {
    f64::from(if n % 10 == 3 { 2 * n } else { n })
}

#[test]
fn a_share_is_too_high_only_above_the_limit() {
    let outcome = run("rates::score_metamorphic::at_the_limit");
    assert_eq!(
        (outcome.verdict(), outcome.cases(), outcome.violations()),
        (Verdict::Held, 100, 10)
    );
    assert_reports(
        "rates::score_metamorphic::above",
        &["relation violated", "10 of 100 cases: 10.0%\n", "max_rate    0.09"],
    );
}

#[test]
fn the_worst_cases_are_shown_by_name_also_in_a_pass() {
    for name in ["at_the_limit", "near", "tolerated", "judged"] {
        let fragments = [
            "worst 1     row 93\n  source      score(93)      =  186.0",
            "worst 5     row 53",
            "5 more",
        ];
        assert_reports(&format!("rates::score_metamorphic::{name}"), &fragments);
    }
}

static CALLS: AtomicU32 = AtomicU32::new(0);

#[metamorphic(input = none(), sources = rows(), transform = |_, #[output] n| n + 1, relation = greater(), max_rate = 0.5, ignore)]
fn capped(n: u32) -> u32 {
    CALLS.fetch_add(1, SeqCst);
    n.min(80)
}

#[test]
fn showing_them_takes_no_further_call() {
    assert_reports(
        "rates::capped_metamorphic::holds",
        &["20 of 100", "follow-up   capped(81)  =  80"],
    );
    assert_eq!(CALLS.load(SeqCst), 200);
}

#[metamorphic(defaults, input = none(), sources = rows(), transform = scale(1000), relation = at_least(), ignore)]
#[metamorphic(name = lenient, max_rate = 0.5)]
#[metamorphic(name = strict, max_rate = 0.01)]
fn brittle(n: u32) -> u32 {
    assert!(n != 7, "a bad row");
    if n > 90_000 { 0 } else { n }
}

#[test]
fn a_row_that_panics_fails_the_run_and_does_not_end_it() {
    let outcome = run("rates::brittle_metamorphic::lenient");
    assert_eq!(
        (outcome.verdict(), outcome.cases(), outcome.violations()),
        (Verdict::Panicked, 100, 9)
    );
    assert_reports(
        "rates::brittle_metamorphic::strict",
        &[
            "listed      row 7",
            "a bad row",
            "1 case, left out of the rate",
            "another failure: violated",
        ],
    );
}

#[metamorphic(input = none(), sources = [Named::new("pair", ("ab", 1))], transform = (reverse(), identity()), should_fail)]
fn first(text: &str, skip: usize) -> Option<char> {
    text.chars().nth(skip)
}

#[test]
fn a_named_source_may_have_several_arguments() {
    assert_reports("rates::first_metamorphic::holds", &["listed      pair"]);
}
