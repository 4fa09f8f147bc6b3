use std::cell::Cell;

use mt_core::prelude::*;
use mt_core::{Outcome, Selection};

fn capped() -> Check<'static, u32, bool> {
    Check::new(0..1000, shift(1), |n| n < 500, Relation::new(|_: &bool, small: &bool| *small))
}

#[test]
fn a_run_that_holds_has_no_failure() {
    let check = Check::new(0..1_000_000, shift(2), |n: u32| n % 2, equal());
    let outcome: Outcome = check.run_with(Settings::default().cases(50).seed(7).clone());
    assert_eq!((outcome.verdict(), outcome.cases(), outcome.seed()), (Verdict::Held, 50, 7));
    assert_eq!((outcome.skipped(), outcome.trivial(), outcome.violations()), (0, 0, 0));
    assert_eq!((outcome.first_failure(), outcome.shrink_calls()), (None, 0));
    assert_eq!((outcome.source(), outcome.replay()), (None, None));
    assert_eq!((outcome.least_degree(), outcome.mean_degree()), (None, None));
    assert!(outcome.follow_ups().is_empty() && outcome.reached().next().is_none());
    assert!(!format!("{check:?} {outcome:?} {:?}", Settings::new()).is_empty());
    assert_eq!(check.run().seed(), 0);
}

#[test]
fn a_violation_shrinks_repeats_and_replays() {
    let outcome = capped().run().clone();
    assert_eq!((outcome.verdict(), outcome.source()), (Verdict::Violated, Some("499")));
    assert_eq!(outcome.follow_ups(), ["500"]);
    assert!(outcome.violations() >= 1 && outcome.first_failure() >= Some(1));
    assert!(outcome.to_string().contains("499"));
    assert_eq!(capped().run().first_failure(), outcome.first_failure());

    let replayed = capped().run_with(Settings::new().replay(outcome.replay().unwrap()));
    assert_eq!((replayed.verdict(), replayed.cases()), (Verdict::Violated, 1));
    assert_eq!(replayed.source(), Some("499"));
    assert_eq!(capped().run_with(Settings::new().replay("damaged")).verdict(), Verdict::Error);
}

#[test]
fn a_permutation_shrinks_to_one_swap() {
    let outcome = Check::new(any(), permute(), |xs: Vec<u8>| xs.first().copied(), equal()).run();
    assert_eq!(outcome.source(), Some("[0, 1]"));
    assert_eq!(outcome.follow_ups(), ["[1, 0]"]);
}

#[test]
fn each_follow_up_has_its_own_expectation() {
    let check = |last| {
        let check = Check::new(0..999, shift(1), |n: u32| n, equal()).expect(|n| n + 1);
        check.also(shift(2)).expect(move |n| n + last).run().verdict()
    };
    assert_eq!([check(2), check(1)], [Verdict::Held, Verdict::Violated]);
}

#[test]
fn assumptions_and_overflows_skip_cases() {
    let outcome = capped().sources([700]).assume(|&n| n < 499).run();
    assert!(outcome.verdict() == Verdict::Held && outcome.skipped() > 0);

    let outcome = Check::new(0..9, negate(), i8::unsigned_abs, equal()).sources([-128, 0]).run();
    assert!(outcome.verdict() == Verdict::Held && outcome.skipped() > 0 && outcome.trivial() > 0);

    let halve = Transform::new(|n: u32, _| {
        assume(n % 2 == 0);
        n / 2
    });
    let outcome = Check::new(1..999, halve, |n| n, equal()).expect(|n| n / 2).sources([1]).run();
    assert!(outcome.verdict() == Verdict::Held && outcome.skipped() > 0);
}

#[test]
fn degrees_are_held_against_the_pass_mark() {
    let check = || {
        let graded = Relation::new(|_: &u32, _: &u32| Degree::new(0.75));
        Check::new(0..999, shift(1), |n| n, graded)
    };
    assert_eq!(check().run().verdict(), Verdict::Violated);
    let outcome = check().min_degree(0.5).run();
    assert_eq!(outcome.verdict(), Verdict::Held);
    assert_eq!((outcome.least_degree(), outcome.mean_degree()), (Some(0.75), Some(0.75)));
}

#[test]
fn a_tolerated_share_of_violations_holds() {
    let check = |k| Check::new(0..1_000_000, shift(k), |n: u32| n / 10, equal()).tolerate(0.8);
    let outcome = check(1).sources([9]).run();
    assert!(outcome.verdict() == Verdict::Held && outcome.violations() > 0);
    assert_eq!(check(10).run().verdict(), Verdict::Violated);
}

#[test]
fn every_selection_finds_and_shrinks() {
    let selections: [Selection<u32>; 4] = [
        random(),
        adaptive(),
        max_min().candidates(3).aging(10).distance(|a: &u32, b: &u32| a.abs_diff(*b).into()),
        max_sum(),
    ];
    for selection in selections {
        assert!(!format!("{selection:?}").is_empty());
        assert_eq!(capped().select(selection).run().source(), Some("499"));
    }
}

#[test]
fn categories_count_their_choices() {
    let check = Check::new(none(), shift(2), |n: u32| n % 2, equal()).sources([1, 2, 3]);
    let outcome = check.category("odd", |n| n % 2 == 1).run_with(Settings::new().cases(0));
    let mut reached: Vec<_> = outcome.reached().collect();
    reached.sort();
    assert_eq!(reached, [("odd", "false", 1), ("odd", "true", 2)]);
}

#[test]
fn each_kind_of_failure_has_its_verdict() {
    let verdict = |transform, function: &dyn Fn(u32) -> u32| {
        Check::new(0..999, transform, function, equal()).run().verdict()
    };
    assert_eq!(verdict(shift(1), &|_| panic!("in the function")), Verdict::Panicked);
    assert_eq!(verdict(Transform::new(|_, _| panic!("in the test")), &|n| n), Verdict::Error);
    assert_eq!(verdict(shift(0), &|n| n), Verdict::Vacuous);
    assert_eq!(verdict(identity(), &|n| n), Verdict::Held);
    let once = Cell::new(1);
    assert_eq!(verdict(shift(1), &|_| once.take()), Verdict::Flaky);
    assert_eq!(
        capped().assume(|_| false).run_with(Settings::new().cases(20)).verdict(),
        Verdict::Vacuous
    );
}

#[test]
fn verdicts_print_as_in_result_files() {
    use Verdict::*;
    let all = [Held, Violated, Panicked, Timeout, Flaky, Vacuous, Error];
    let names = all.map(|verdict| verdict.to_string()).join(" ");
    assert_eq!(names, "held violated panicked timeout flaky vacuous error");
    assert_eq!(std::collections::HashSet::from(all).len(), 7);
}

#[test]
fn an_attachment_is_made_only_for_a_report() {
    mt_core::attach("txt", || unreachable!());
}
