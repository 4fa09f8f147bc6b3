//! The default generators hit the usual triggers, and raise no false alarm.

use std::collections::BTreeSet;
use std::fmt::Debug;

use mt_core::prelude::*;

use crate::search_tree::cases_to_find;

#[track_caller]
fn every_seed_hits<T: Generate>(trigger: fn(T) -> bool) {
    let misses: Vec<u64> =
        (0..100).filter(|&seed| !any().samples(seed).take(1000).any(trigger)).collect();
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
fn a_default_run_hits_the_usual_triggers() {
    every_seed_hits(|xs: Vec<i64>| BTreeSet::from_iter(&xs).len() < xs.len());
    every_seed_hits(|n: i32| n == i32::MIN);
    every_seed_hits(|n: u64| n == u64::MAX);
    every_seed_hits(|x: f64| x == 0.0 && x.is_sign_negative());
    every_seed_hits(|(a, b): (f64, f64)| a != b && (a - b).abs() < 1e-5);
    every_seed_hits(|(a, b): (i64, i64)| a == b && a.unsigned_abs() > 1000);
    every_seed_hits(|(a, b): (i64, i64)| a.abs_diff(b) == 1 && a.unsigned_abs() > 1000);
    every_seed_hits(|(a, b): (String, String)| a == b && a.len() > 4);
    every_seed_hits(|xs: Vec<u8>| xs.is_empty());
    every_seed_hits(|xs: Vec<u8>| xs.len() > 64);
    every_seed_hits(|xs: Vec<i32>| xs.len() > 9 && xs.is_sorted() && xs[0] < xs[9]);
    every_seed_hits(|text: String| text.to_uppercase().chars().count() != text.chars().count());
    every_seed_hits(|text: String| text.split(' ').filter(|word| !word.is_empty()).count() > 2);
}

#[test]
fn default_text_has_the_structure_of_real_text() {
    every_seed_hits(|text: String| {
        let is_indented = |line: &&str| line.starts_with([' ', '\t']) && !line.trim().is_empty();
        text.lines().filter(is_indented).count() >= 2
    });
    every_seed_hits(|text: String| text.contains("\r\n"));
    every_seed_hits(|text: String| text.contains("\x1b[") && text.contains('m'));
}

#[test]
fn a_domain_that_fits_the_budget_is_covered_whole() {
    fn finds<T: Clone + PartialEq + Debug>(input: impl Generator<Value = T>, fault: T) {
        for seed in 0..50 {
            let check = Check::property(input.clone(), |value| value, |value| value != fault);
            assert_eq!(
                check.run_with(Settings::new().seed(seed)).verdict(),
                Verdict::Violated,
                "{fault:?}"
            );
        }
    }
    finds(any(), 173_u8);
    finds(-250..250, 137);
    finds((0..20, 'a'..='y'), (13, 'q'));
    finds(any(), Some(-77_i8));
    finds(vecs(0..4, 0..=4), vec![2, 1, 3, 2]);
    let report = Check::new(0..500, shift_by(1..1000), |n| n >= 0, equal()).run().to_string();
    assert!(report.contains("the whole domain of sources, in 500 cases"), "{report}");
}

#[track_caller]
fn stays_within<T: Debug>(generator: impl Generator<Value = T>, is_inside: fn(&T) -> bool) {
    let outside: Vec<T> =
        generator.samples(1).take(20_000).filter(|value| !is_inside(value)).take(3).collect();
    assert!(outside.is_empty(), "{outside:?}");
}

#[test]
fn generators_stay_within_their_bounds() {
    stays_within(any(), |x: &f64| x.abs() <= 1000.0);
    stays_within(f64::MIN..=f64::MAX, |x| x.is_finite());
    stays_within(f32::MIN..f32::MAX, |x| x.is_finite() && *x < f32::MAX);
    stays_within(0.0..=0.0, |x: &f64| x.to_bits() == 0);
    stays_within(0.0..1.0, |x: &f32| x.is_sign_positive() && *x < 1.0);
    stays_within(1e-300..1e-299, |x: &f64| (1e-300..1e-299).contains(x));
    stays_within(i128::MIN..i128::MIN + 2, |n| *n < i128::MIN + 2);
    stays_within(u128::MAX / 2 - 1..u128::MAX / 2 + 3, |n| n.abs_diff(u128::MAX / 2) <= 2);
    stays_within(vecs(any::<i128>(), 3..5), |xs| (3..5).contains(&xs.len()));
    stays_within('\u{d7fe}'..'\u{e001}', |c| ['\u{d7fe}', '\u{d7ff}', '\u{e000}'].contains(c));
    stays_within(any(), |range: &std::ops::Range<i8>| range.start <= range.end);
}

fn mean(xs: &[f64]) -> f64 {
    xs.iter().sum::<f64>() / xs.len() as f64
}

fn std_dev(xs: Vec<f64>) -> f64 {
    let centre = mean(&xs);
    mean(&xs.iter().map(|x| (x - centre).powi(2)).collect::<Vec<_>>()).sqrt()
}

fn arg_max(xs: Vec<f64>) -> Option<usize> {
    (0..xs.len()).reduce(|best, index| if xs[index] > xs[best] { index } else { best })
}

#[test]
fn textbook_relations_over_correct_code_raise_no_alarm() {
    let settings = || Settings::new().cases(20_000);
    let tolerant = || approx(1e-9);
    let outcomes = [
        Check::new(any(), permute(), std_dev, tolerant()).run_with(settings()),
        Check::new(any(), shift(100.0), std_dev, tolerant()).run_with(settings()),
        Check::new(any(), scale(3.0), std_dev, tolerant()).expect(|s| 3.0 * s).run_with(settings()),
        Check::new(any(), permute(), |xs: Vec<f64>| xs.iter().sum(), tolerant())
            .run_with(settings()),
        Check::new(any(), shift(0.1), |xs: Vec<f64>| mean(&xs), tolerant())
            .expect(|m| m + 0.1)
            .run_with(settings()),
        Check::new(any(), shift(std::f64::consts::PI), f64::sin, tolerant())
            .expect(|y| -y)
            .run_with(settings()),
        Check::new(any(), scale(4.0), f64::sqrt, tolerant())
            .expect(|y| 2.0 * y)
            .run_with(settings()),
        Check::new(any(), scale(0.3), arg_max, equal()).run_with(settings()),
        Check::new(any(), shift(0.3), arg_max, equal()).run_with(settings()),
    ];
    for outcome in outcomes {
        assert_eq!(outcome.verdict(), Verdict::Held, "{outcome}");
    }
}

#[test]
fn relations_find_all_eight_bugs_of_the_search_tree_in_few_cases() {
    assert_eq!(cases_to_find(0, 1).len(), 0);
    let found: Vec<Vec<u64>> = (1..=8).map(|bug| cases_to_find(bug, 1)).collect();
    assert!(found.iter().all(|counts| !counts.is_empty()), "{found:?}");
    let all = found.concat();
    assert!(all.iter().sum::<u64>() < 56 * all.len() as u64, "{found:?}");
}
