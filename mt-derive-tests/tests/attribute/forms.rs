//! The forms of relation beyond one source and a fixed list of follow-ups.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::num::ParseIntError;

use mt_core::{Degree, Settings, Verdict, metamorphic};

use crate::{assert_reports, find, run, shrunk};

#[metamorphic(name = by_item, transforms = |xs| xs.into_iter().map(|x| vec![x]), relation = |all, each| all == each.iter().sum::<u32>())]
#[metamorphic(name = without_each, relation = at_most(),
    transforms = |xs| (0..xs.len()).map(move |at| [&xs[..at], &xs[at + 1..]].concat()))]
#[metamorphic(name = by_expectation, transforms = |xs, #[rng] rng| (0..rng.draw(0..4)).map(move |times| xs.repeat(times)),
    expect = |sum, #[inputs] (source, follow_up)| sum * (follow_up.len() / source.len().max(1)) as u32)]
#[metamorphic(name = with_inputs, transforms = |xs| [xs.repeat(2)], relation = |_, sums, #[inputs] (_, inputs)| sums.len() == inputs.len())]
#[metamorphic(name = wrong, should_fail, seed = 1, transforms = |xs| (1..xs.len()).map(move |len| xs[..len].to_vec()))]
#[metamorphic(name = joined, combine = |a, b| [a, b].concat(), expect = |a, b| a + b)]
#[metamorphic(name = joined_by_hand, combine = |a, b| [a, b].concat(), relation = |a, b, both, #[inputs] (_, second, _)| a + b == both && b == sum(&second))]
#[metamorphic(name = joined_grows, combine = |a, b| [a, b].concat(), relation = at_least(), input = none(), sources = [[1], [2]])]
fn sum(xs: &[u8]) -> u32 {
    xs.iter().map(|&x| u32::from(x)).sum()
}

#[test]
fn the_number_of_follow_ups_can_depend_on_the_source() {
    assert_eq!(shrunk("forms::sum_metamorphic::wrong"), "[0, 1] -> [0]");
    assert!(run("forms::sum_metamorphic::by_item").trivial() > 0, "no follow-up at all is trivial");
}

#[metamorphic(input = (0..50, 0..50), assume = |from, to| from < to, combine = |a, b| (a.0.min(b.0), a.1.max(b.1)), relation = superset())]
#[metamorphic(name = wrong, should_fail, seed = 1, input = (0..50, 0..50), assume = |from, to| from < to,
    combine = |a, b| (a.0.min(b.0), a.1.max(b.1)), relation = complete())]
fn days(from: u8, to: u8) -> BTreeSet<u8> {
    assert!(from < to && to < 50, "both sources obey `input` and `assume`");
    (from..to).collect()
}

#[test]
fn two_sources_are_shrunk_and_shown_together() {
    assert_eq!(shrunk("forms::days_metamorphic::wrong"), "((0, 1), (2, 3)) -> (0, 3)");
    assert_reports(
        "forms::days_metamorphic::wrong",
        &["source 2    days(2, 3)", "follow-up   days(0, 3)", "1 item is in no part: 1"],
    );
}

#[metamorphic(transform = negate(), follow_up = f64::ceil, expect = |y| -y)]
#[metamorphic(name = differential, follow_up = f64::trunc, should_fail, seed = 1)]
fn floor(x: f64) -> f64 {
    x.floor()
}

#[test]
fn follow_ups_can_run_through_another_function() {
    assert_eq!(run("forms::floor_metamorphic::negate").trivial(), 0);
    assert_reports(
        "forms::floor_metamorphic::differential",
        &["floor(-0.1)       =  -1.0", "f64::trunc(-0.1)  =  -0.0"],
    );
}

#[metamorphic(name = step, input = 0..=90, given(k = 1..=5), transform = |n| n + k, expect = |n| n + k)]
#[metamorphic(name = back, input = 0..=90, assume = |n| n > 0, transform = |n| n - 1, relation = less())]
#[metamorphic(name = walk, chain = [step, back], should_fail, seed = 1)]
#[metamorphic(name = short_walk, chain = [back, step], input = 0..=40)]
fn capped(n: u32) -> u32 {
    n.min(99)
}

#[test]
fn a_failing_chain_shrinks_to_the_fewest_steps() {
    for seed in 0..20 {
        let outcome = find("forms::capped_metamorphic::walk")
            .run_with(Settings::new().seed(seed).cases(100_000));
        assert_eq!(
            (outcome.source(), outcome.follow_ups()),
            (Some("90"), &["95", "100"].map(String::from)[..])
        );
    }
    assert_reports(
        "forms::capped_metamorphic::walk",
        &["follow-up 2 capped(100)  =  99  (by step)", "given       k = 5"],
    );
}

#[metamorphic(skip_errors, input = strings("01x", ..6), transform = prefix(just("0")), expect = |n| n.abs_diff(0))]
#[metamorphic(name = then_fails, skip_errors, input = strings("01x", ..6), transform = suffix(just(" ")), should_fail, seed = 1)]
#[metamorphic(name = never_succeeds, skip_errors, input = strings("x", ..6), transform = duplicate(), ignore)]
fn parse(text: &str) -> Result<u32, ParseIntError> {
    text.parse()
}

#[test]
fn a_source_that_is_an_error_is_skipped_but_a_follow_up_is_not() {
    assert!(run("forms::parse_metamorphic::prefix").skipped() > 100);
    assert_reports(
        "forms::parse_metamorphic::then_fails",
        &[r#"parse("0")   =  0"#, "=  Err(ParseIntError", "the follow-up did not"],
    );
    assert_eq!(run("forms::parse_metamorphic::never_succeeds").verdict(), Verdict::Vacuous);
}

#[metamorphic(name = lenient, input = 0..=10, transform = shift(1), min_degree = 0.25, relation = |a, b| Degree::linear(b - a, 1.0, 41.0))]
#[metamorphic(name = strict, input = 0..=10, transform = shift(1), min_degree = 0.75, relation = |a, b| Degree::linear(b - a, 1.0, 41.0), should_fail)]
#[metamorphic(name = misused, transform = shift(1), relation = |a, b| Degree::gaussian(b - a, 0.0), ignore)]
fn square(n: u8) -> f64 {
    f64::from(n).powi(2)
}

#[test]
fn a_graded_relation_passes_down_to_its_mark_and_reports_its_degrees() {
    let outcome = run("forms::square_metamorphic::lenient");
    assert_eq!(outcome.least_degree(), Some(0.5));
    assert!(outcome.mean_degree().is_some_and(|mean| mean > 0.6 && mean < 0.9), "{outcome}");
    assert_eq!(shrunk("forms::square_metamorphic::strict"), "6 -> 7");
    assert_reports(
        "forms::square_metamorphic::strict",
        &["the degree is 0.7, and `min_degree` is 0.75", "degree      least"],
    );
    assert_eq!(run("forms::square_metamorphic::misused").verdict(), Verdict::Error);
}

#[metamorphic(name = tolerated, input = one_of(0..100), transform = [shift(1), shift(100)], tolerate = 0.15, seed = 1)]
#[metamorphic(name = too_many, input = one_of(0..100), transform = [shift(1), shift(100)], tolerate = 0.05, should_fail, seed = 1)]
#[metamorphic(name = too_few_cases, input = one_of(0..100), transform = shift(1), tolerate = 0.5, cases = 9, ignore)]
fn tens(n: u32) -> u32 {
    n % 100 / 10
}

#[test]
fn tolerate_judges_the_rate_of_the_whole_run() {
    let (held, violated) =
        (run("forms::tens_metamorphic::tolerated"), run("forms::tens_metamorphic::too_many"));
    assert_eq!(
        (held.cases(), held.violations(), held.source()),
        (1000, violated.violations(), None)
    );
    assert_eq!((violated.cases(), violated.source()), (1000, Some("9")));
    assert!((70..130).contains(&held.violations()) && violated.first_failure() < Some(99));
    let per_hundred = format!("{:.1} per 100 follow-ups", held.violations() as f64 / 20.0);
    assert_reports("forms::tens_metamorphic::tolerated", &["95% interval", &per_hundred]);
    assert_eq!(run("forms::tens_metamorphic::too_few_cases").verdict(), Verdict::Vacuous);
}

#[metamorphic(name = turned, fixture(state = Cell::new(1)), input = 0..100, transform = shift(100), repeat = 100, relation = same_distribution(1e-6))]
#[metamorphic(name = moved, fixture(state = Cell::new(1)), input = 0..50, transform = shift_by(1..9), repeat = 100,
    relation = same_distribution(1e-6), should_fail, seed = 1)]
#[metamorphic(name = observed, fixture(state = Cell::new(1)), input = 0..50, transform = shift(6), repeat = 3, observe = |runs| runs.len(), expect = |_| 3)]
#[metamorphic(name = too_few_runs, fixture(state = Cell::new(1)), input = 0..50, transform = shift(6), repeat = 5, relation = same_distribution(1e-6), ignore)]
fn roll(state: &Cell<u64>, bonus: u64) -> u64 {
    state.set(state.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    (state.get() >> 33) % 6 + bonus % 100
}

#[test]
fn repeat_compares_distributions_and_does_not_call_chance_flaky() {
    for seed in 0..20 {
        let outcome = find("forms::roll_metamorphic::moved").run_with(Settings::new().seed(seed));
        assert_eq!(
            (outcome.verdict(), outcome.source()),
            (Verdict::Violated, Some("0")),
            "{outcome}"
        );
    }
    assert_reports("forms::roll_metamorphic::too_few_runs", &["relation error", "raise `repeat`"]);
}

#[metamorphic(transform = swap_commuting(|a, b| a.0 != b.0))]
#[metamorphic(name = split, transform = split_action(|write, rng| Some(((write.0, rng.draw(0..9)), *write))))]
#[metamorphic(name = undone, transform = do_and_undo(any(), |write| (write.0, 0)), should_fail, seed = 1)]
fn written(writes: &[(u8, u8)]) -> std::collections::BTreeMap<u8, u8> {
    writes.iter().copied().collect()
}

#[test]
fn the_closures_of_action_transforms_need_no_type_annotations() {
    assert_eq!(shrunk("forms::written_metamorphic::undone"), "[] -> [(0, 0), (0, 0)]");
}
