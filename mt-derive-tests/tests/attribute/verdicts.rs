//! Each verdict, and whom it blames.

use std::sync::atomic::{AtomicU32, Ordering};

use mt_core::{Settings, Verdict, metamorphic};

use crate::{assert_reports, find, run, shrunk};

fn verdict(test: &str) -> Verdict {
    run(&format!("verdicts::{test}")).verdict()
}

#[metamorphic(transform = permute(), input = vecs(any(), 3), should_fail, seed = 1)]
fn median(xs: &[i32]) -> i32 {
    xs[1]
}

#[test]
fn a_violation_is_reported_in_a_few_aligned_lines() {
    let test = "verdicts::median_metamorphic::permute";
    let (outcome, relation) = (run(test), find(test));
    let expected = format!(
        "\
metamorphic relation violated: {test} ({}:{})

  transform   permute()
  relation    equal()

  source      median([0, 0, 1])  =  0
  follow-up   median([0, 1, 0])  =  1

  found at case {}, shrunk in {} runs
  seed        1",
        relation.file(),
        relation.line(),
        outcome.cases(),
        outcome.shrink_calls(),
    );
    assert_eq!(outcome.to_string(), expected);
}

#[test]
fn a_token_replays_its_own_relation_and_no_other() {
    let found = run("verdicts::median_metamorphic::permute");
    let replay = Settings::new().replay(found.replay().unwrap());
    let again = find("verdicts::median_metamorphic::permute").run_with(replay.clone());
    assert_eq!(
        (again.source(), again.follow_ups(), again.cases()),
        (found.source(), found.follow_ups(), 1)
    );
    assert_eq!(
        find("verdicts::plain_metamorphic::overflows").run_with(replay).verdict(),
        Verdict::Error
    );
}

#[metamorphic(name = overflows, transform = |n| n * 2, relation = at_least(), ignore)]
#[metamorphic(name = library_overflows, transform = scale(2), relation = at_least())]
#[metamorphic(name = never, transform = shift(1), assume = |_| false, ignore)]
#[metamorphic(name = never_inside, transform = |n| { mt_core::assume(n == 77_777); n + 1 }, relation = at_least(), cases = 50, ignore)]
#[metamorphic(name = sometimes, transform = shift(1), input = 0..100, assume = |n| n % 7 != 3, relation = at_least(), cases = 100_000)]
#[metamorphic(name = unchanged, transform = |n| n, ignore)]
#[metamorphic(name = on_purpose, transform = identity())]
#[metamorphic(name = bad_transform, transform = |n| 1 / (n % 2), ignore)]
#[metamorphic(name = bad_expect, transform = shift(1), expect = |_| panic!("oops"), ignore)]
#[metamorphic(name = bad_observe, transform = shift(1), observe = |n| [0][n as usize], ignore)]
#[metamorphic(name = empty_observe, transform = shift(1), observe = |n| [n].sort(), ignore)]
#[metamorphic(name = bad_range, transform = shift(1), input = 3..3, ignore)]
#[metamorphic(name = bad_tolerance, transform = shift(1), relation = approx(-1.0), ignore)]
#[metamorphic(name = bad_arithmetic, transform = identity(), relation = |a, b| a + b >= a, ignore)]
#[metamorphic(name = too_few, transform = shift(1), relation = converges(), ignore)]
fn plain(n: u32) -> u32 {
    n
}

#[test]
fn an_overflow_in_a_transform_is_a_counted_skip() {
    let checked = if cfg!(debug_assertions) {
        &["overflows", "library_overflows"][..]
    } else {
        &["library_overflows"]
    };
    for test in checked {
        let outcome = run(&format!("verdicts::plain_metamorphic::{test}"));
        assert_eq!((outcome.verdict(), outcome.cases()), (Verdict::Held, 1000));
        assert!(outcome.skipped() > 100, "{outcome}");
    }
}

#[metamorphic(transform = |n| magnitude(n), ignore)]
fn magnitude(n: i32) -> i32 {
    n.abs()
}

#[test]
fn the_function_is_blamed_for_its_own_overflow_though_the_transform_calls_it() {
    let expected = if cfg!(debug_assertions) { Verdict::Panicked } else { Verdict::Held };
    assert_eq!(verdict("magnitude_metamorphic::holds"), expected);
}

const SCHEME: &str = "https://";

#[metamorphic(name = unaware, transform = reverse(), ignore)]
#[metamorphic(name = aware, transform = reverse(), relation = equal())]
#[metamorphic(name = varied, transform = lower_case(), input = one_of(["https://A", "A"]), observe = |host| host.is_some())]
fn host(url: &str) -> Option<String> {
    url.strip_prefix(SCHEME).map(str::to_owned)
}

#[test]
fn a_run_whose_outputs_are_all_the_same_says_so_unless_the_relation_is_written() {
    let says_so = |name| {
        let outcome = run(&format!("verdicts::host_metamorphic::{name}"));
        assert_eq!(outcome.verdict(), Verdict::Held);
        outcome.to_string().contains("every output of 1000 cases was the same")
    };
    assert_eq!(["unaware", "aware", "varied"].map(says_so), [true, false, false]);
}

#[test]
fn a_run_that_checks_nothing_is_vacuous_and_says_why() {
    assert_reports(
        "verdicts::plain_metamorphic::never",
        &["vacuous", "0 cases", "100000 more skipped", "`assume` turns down"],
    );
    assert_reports("verdicts::plain_metamorphic::never_inside", &["vacuous", "5000 more skipped"]);
    assert_reports(
        "verdicts::plain_metamorphic::unchanged",
        &["vacuous", "1000 trivial", "equals its source"],
    );
    assert_eq!(run("verdicts::plain_metamorphic::on_purpose").trivial(), 0);
    let unbudgeted =
        find("verdicts::plain_metamorphic::on_purpose").run_with(Settings::new().cases(0));
    assert_eq!(unbudgeted.verdict(), Verdict::Vacuous);
}

#[test]
fn a_fault_in_the_test_is_an_error_that_names_the_part() {
    let faults = [
        ("bad_transform", "the transform panicked: attempt to divide by zero"),
        ("bad_transform", "rule it out with `input` or `assume`"),
        ("bad_expect", "`expect` panicked: oops"),
        ("bad_observe", "`observe` panicked: index out of bounds"),
        ("empty_observe", "`observe` returns `()`, so there is nothing to compare"),
        ("bad_range", "a generator panicked: cannot draw from the empty range 3..3"),
        ("bad_tolerance", "the tolerance is -1"),
        ("too_few", "needs 2 or more follow-ups"),
    ];
    for (test, message) in faults {
        assert_reports(
            &format!("verdicts::plain_metamorphic::{test}"),
            &["relation error", message],
        );
    }
    if cfg!(debug_assertions) {
        assert_eq!(verdict("plain_metamorphic::bad_arithmetic"), Verdict::Error);
    }
}

#[metamorphic(transform = shift(1), relation = at_least(), ignore)]
fn fragile(n: u32) -> u32 {
    assert!(n <= 100, "{n} is too large");
    n
}

#[test]
fn a_panic_in_the_function_is_shrunk_and_located() {
    assert_eq!(shrunk("verdicts::fragile_metamorphic::shift"), "100 -> 101");
    assert_reports(
        "verdicts::fragile_metamorphic::shift",
        &["relation panicked", "fragile(101)  panicked", "101 is too large", "verdicts.rs:"],
    );
}

#[metamorphic(transform = reverse(), ignore)]
fn two_faults(xs: &[u8]) -> u8 {
    if xs.len() >= 3 { xs[0] } else { *xs.iter().max().expect("empty") }
}

#[test]
fn shrinking_keeps_the_failure_that_it_started_with() {
    let relation = find("verdicts::two_faults_metamorphic::reverse");
    let outcomes = (0..40).map(|seed| relation.run_with(Settings::new().seed(seed)));
    let found: std::collections::BTreeSet<_> =
        outcomes.map(|o| format!("{} {}", o.verdict(), o.source().unwrap())).collect();
    assert_eq!(Vec::from_iter(found), ["panicked []", "violated [0, 0, 1]"]);
}

#[metamorphic(transform = negate(), ignore)]
fn fails_once(_: i8) -> bool {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    CALLS.fetch_add(1, Ordering::SeqCst) == 9
}

#[metamorphic(transform = negate(), ignore)]
#[metamorphic(transform = identity(), should_fail, seed = 1)]
fn counts_calls(_: i8) -> u32 {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    CALLS.fetch_add(1, Ordering::SeqCst)
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_with_both_results() {
    assert_reports(
        "verdicts::fails_once_metamorphic::negate",
        &["relation flaky", "first run   violated", "=  true", "second run  held"],
    );
}

#[test]
fn a_failure_that_repeats_with_other_outputs_is_a_violation_that_says_so() {
    assert_reports(
        "verdicts::counts_calls_metamorphic::negate",
        &["relation violated", "the outputs differ from run to run", "counts_calls(0)"],
    );
}

#[metamorphic(transform = shift(1), input = 0..10, timeout = Duration::from_millis(300), relation = |_, _| true, sources = [6], ignore)]
fn hangs_at_seven(n: u8) -> u8 {
    if n == 7 {
        std::thread::sleep(std::time::Duration::MAX);
    }
    n
}

#[test]
fn a_hang_names_the_call_that_did_not_return() {
    assert_reports(
        "verdicts::hangs_at_seven_metamorphic::shift",
        &["relation timeout", "hangs_at_seven(6)  =  6", "hangs_at_seven(7)  did not return"],
    );
}

#[metamorphic(transform = shift(1), input = 0..1000, assume = |n| n == 0 || n > 500, seed = 1, timeout = Duration::from_millis(300), ignore)]
fn hangs_when_shrunk(n: u32) -> u32 {
    static SEEN_LARGE: AtomicU32 = AtomicU32::new(0);
    while n == 0 && SEEN_LARGE.load(Ordering::SeqCst) > 0 {
        std::thread::park();
    }
    SEEN_LARGE.fetch_add(u32::from(n > 500), Ordering::SeqCst);
    n.max(500)
}

#[test]
fn a_hang_while_shrinking_does_not_hide_the_violation() {
    assert_reports(
        "verdicts::hangs_when_shrunk_metamorphic::shift",
        &["relation violated", "a simpler input hung"],
    );
}
