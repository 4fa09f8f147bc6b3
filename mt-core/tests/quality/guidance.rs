//! A run with a `time` budget follows what needs no instrumentation. Each run here ends at its
//! failure, long before its time, and plain cases would not meet that in a billion.

use std::fmt::Debug;
use std::time::Duration;

use mt_core::prelude::*;
use mt_core::{reached, target};

fn timed(seed: u64) -> Settings {
    Settings::new().seed(seed).time(Duration::from_secs(60))
}

#[track_caller]
fn finds<I: Clone + PartialEq + Debug, O: Debug>(check: Check<'_, I, O>) {
    for seed in 0..3 {
        let outcome = check.run_with(timed(seed));
        assert_eq!(outcome.verdict(), Verdict::Violated, "{outcome}");
    }
}

#[test]
fn it_climbs_a_target() {
    let distance = |n: u64| n.abs_diff(0x1234_5678_9abc);
    finds(Check::property(any(), distance, |distance| {
        target(-(distance as f64));
        distance > 0
    }));
}

#[test]
fn it_climbs_the_margin_of_approx_and_a_degree() {
    let peak = |x: f64| 2.0 / (1.0 + 1e8 * (x - 123.456_789_012).abs());
    finds(Check::new(any(), identity(), peak, approx_abs(1.0)).follow_up(|_| 0.0));
    finds(Check::property(any(), peak, |height| Degree::new(1.0 - height / 2.0)).min_degree(0.5));
}

#[test]
fn it_keeps_a_case_for_each_feature_that_is_reached() {
    let matched = |digits: Vec<u8>| {
        digits.iter().zip([3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]).take_while(|(a, b)| *a == b).count()
    };
    finds(Check::property(vecs(0..10, ..=16), matched, |count| {
        reached(count);
        count < 12
    }));
}

#[test]
fn it_grows_the_cases_that_get_past_assume() {
    let alternates = |xs: &Vec<u8>| xs.windows(2).all(|pair| (pair[0] + 1) % 4 == pair[1] % 4);
    finds(Check::property(vecs(0..100, 3..), |xs| xs.len(), |len| len < 24).assume(alternates));
}

#[test]
fn mutants_stay_inside_their_generators() {
    let input = (
        unique(5..50, 2..6),
        strings("xyz", 1..4),
        range(0..99).filter(|n| n % 7 == 3),
        0.5..1.5,
        permutations(4),
    );
    let check = Check::property(
        input,
        |input| input,
        |(keys, text, n, x, mut order)| {
            reached((&keys, &text));
            order.sort_unstable();
            (2..6).contains(&keys.len())
                && keys
                    .iter()
                    .enumerate()
                    .all(|(at, key)| (5..50).contains(key) && !keys[..at].contains(key))
                && (1..4).contains(&text.len())
                && text.chars().all(|c| "xyz".contains(c))
                && n % 7 == 3
                && (0.5..1.5).contains(&x)
                && order == [0, 1, 2, 3]
        },
    );
    let outcome = check.run_with(timed(1).cases(20_000));
    assert_eq!(outcome.verdict(), Verdict::Held, "{outcome}");
}
