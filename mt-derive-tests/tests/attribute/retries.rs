//! `retry`, on subjects whose trouble comes at fixed calls.

use std::io;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;

use mt_core::prelude::*;

use crate::{assert_reports, run, shrunk};

/// Says yes at one call in so many.
struct Every(u32, AtomicU32);

fn every(period: u32) -> Every {
    Every(period, AtomicU32::new(1))
}

impl Every {
    fn now(&self) -> bool {
        self.1.fetch_add(1, SeqCst).is_multiple_of(self.0)
    }
}

#[metamorphic(defaults, retry = 2, skip_errors, input = 0..100_000, transform = shift(1), relation = greater(), ignore)]
#[metamorphic(name = rarely, fixture(fails = every(100), cap = u32::MAX))]
#[metamorphic(name = together, fixture(fails = every(100), cap = u32::MAX), concurrency = 4)]
#[metamorphic(name = often, fixture(fails = every(5), cap = u32::MAX))]
#[metamorphic(name = faulty, fixture(fails = every(7), cap = 500))]
fn fetch(fails: &Every, cap: u32, n: u32) -> io::Result<u32> {
    if fails.now() { Err(io::ErrorKind::ConnectionReset.into()) } else { Ok(n.min(cap)) }
}

#[test]
fn an_error_that_passes_is_counted_and_shown() {
    let outcome = run("retries::fetch_metamorphic::rarely");
    assert_eq!(
        (outcome.verdict(), outcome.cases(), outcome.skipped(), outcome.unsteady()),
        (Verdict::Held, 1000, 0, 20)
    );
    assert_reports(
        "retries::fetch_metamorphic::rarely",
        &["20 of 1000 cases", "Err(Kind(ConnectionReset)), and then succeeded"],
    );
    let outcome = run("retries::fetch_metamorphic::together");
    assert_eq!((outcome.verdict(), outcome.skipped()), (Verdict::Held, 0));
    assert!((10..=20).contains(&outcome.unsteady()), "{outcome}");
}

#[test]
fn more_than_a_tenth_of_unsteady_cases_is_flaky() {
    assert_reports("retries::fetch_metamorphic::often", &["relation flaky", "more than a tenth"]);
}

#[test]
fn a_fault_is_shrunk_among_errors() {
    let test = "retries::fetch_metamorphic::faulty";
    assert_eq!((run(test).verdict(), shrunk(test)), (Verdict::Violated, "500 -> 501".into()));
}

#[metamorphic(defaults, retry = 1, fixture(slips = every(50)), input = 1..100_000, transform = shift(1), expect = |n| n + 1)]
#[metamorphic(name = wrongly, fixture(panics = false))]
#[metamorphic(name = loudly, fixture(panics = true))]
fn slipping(slips: &Every, panics: bool, n: u32) -> u32 {
    let slips = slips.now();
    assert!(!(slips && panics), "slipped");
    if slips { 0 } else { n }
}

#[test]
fn a_failure_that_does_not_repeat_is_unsteady() {
    assert_reports(
        "retries::slipping_metamorphic::wrongly",
        &["relation held", "one run violated the relation"],
    );
    assert_reports(
        "retries::slipping_metamorphic::loudly",
        &["relation held", "one run panicked (slipped)"],
    );
}

#[metamorphic(retry = 1, transform = reverse(), ignore)]
fn down(_: &[u8]) -> Result<u8, &'static str> {
    Err("refused")
}

#[test]
fn errors_that_are_all_equal_check_nothing() {
    assert_reports(
        "retries::down_metamorphic::reverse",
        &["relation vacuous", "nearly every call gave an error"],
    );
}

/// A try that fails has spoilt its argument.
#[metamorphic(retry = 1, fixture(fails = every(101)), with_state, skip_errors,
    property = |((), after), #[inputs] before| after.len() == before.len() + 1)]
fn pushed(fails: &Every, list: &mut Vec<u8>) -> Option<()> {
    list.push(0);
    (!fails.now()).then_some(())
}

/// The follow-up of the 300th case is the last call that it gets.
#[metamorphic(defaults, retry = 2, input = 0..100_000, transform = shift(1), ignore)]
#[metamorphic(name = killed, fixture(left = AtomicU32::new(599)), skip_errors)]
#[metamorphic(name = compared, fixture(left = AtomicU32::new(2)), cases = 100)]
#[metamorphic(name = rows, fixture(left = AtomicU32::new(6)), skip_errors, input = none(), sources = 0..100, max_rate = 0.1)]
fn mortal(left: &AtomicU32, _: u32) -> Result<bool, ()> {
    left.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).map(|_| true).map_err(drop)
}

#[test]
fn a_subject_that_goes_down_does_not_pass() {
    let verdicts = ["killed", "compared", "rows"]
        .map(|name| run(&format!("retries::mortal_metamorphic::{name}")).verdict());
    assert_eq!(verdicts, [Verdict::Flaky, Verdict::Vacuous, Verdict::Vacuous]);
}

#[metamorphic(retry = 1, batch = 10, skip_errors, fixture(fails = every(50)), input = 0..100_000, transform = shift(1), relation = greater())]
fn in_bulk(fails: &Every, ns: &[u32]) -> io::Result<Vec<u32>> {
    if fails.now() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(ns.to_vec()) }
}

#[test]
fn a_batch_that_is_made_again_counts_once() {
    assert_eq!(run("retries::in_bulk_metamorphic::shift").unsteady(), 4);
}

#[metamorphic(input = none(), sources = 0..100, transform = shift(1000), retry = 1, max_rate = 0.05, should_fail)]
fn half_refused(n: u32) -> Result<u32, &'static str> {
    match n % 1000 {
        0..5 => Ok(n),
        5..50 => Ok(0),
        _ => Err("too many requests"),
    }
}
