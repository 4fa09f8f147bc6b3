use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::rc::Rc;

use mt_core::Metric;
use mt_core::prelude::*;

use crate::judge;

#[test]
fn approx_is_absolute_near_zero_and_relative_beyond_one() {
    let holds = |a: f64, b| judge(approx(1e-3), a, &[b]).is_none();
    assert!(
        holds(0.0, 1e-3)
            && holds(1e6, 1e6 + 999.0)
            && holds(f64::NAN, f64::NAN)
            && holds(f64::INFINITY, f64::INFINITY)
    );
    assert!(
        !holds(0.0, 2e-3)
            && !holds(1e6, 1e6 + 1002.0)
            && !holds(f64::NAN, 0.0)
            && !holds(f64::INFINITY, f64::MAX)
    );
    assert_eq!(
        judge(approx(1e-9), 0.5, &[0.75]).unwrap(),
        "distance 2.50e-1 is above the tolerance 1e-9"
    );
}

#[test]
fn approx_goes_through_containers_and_minds_their_shape() {
    let nest = |key, xs: &[f32]| Ok::<_, ()>((HashMap::from([(key, Some(xs.to_vec()))]), "text"));
    assert_eq!(judge(approx(0.1), nest(1, &[1.0]), &[nest(1, &[1.05])]), None);
    for other in [nest(1, &[1.5]), nest(1, &[1.0, 1.0]), nest(2, &[1.0]), Err(())] {
        assert!(judge(approx(0.1), nest(1, &[1.0]), &[other]).is_some());
    }
}

#[test]
fn each_metric_measures_as_documented() {
    assert_eq!(
        [Metric::Absolute, Metric::Relative, Metric::Mixed]
            .map(|metric| 0.25.distance(&0.5, metric)),
        [0.25, 0.5, 0.25]
    );
    assert_eq!(1f32.distance(&1f32.next_up().next_up(), Metric::Ulps), 2.0);
    assert_eq!(0f64.next_down().distance(&0f64.next_up(), Metric::Ulps), 2.0);
    assert_eq!(u64::MAX.distance(&(u64::MAX - 1), Metric::Absolute), 1.0);
}

#[test]
fn set_relations_count_duplicates_and_name_the_offenders() {
    assert_eq!(judge(same_elements(), vec![1, 2, 2], &[vec![2, 1, 2]]), None);
    assert_eq!(
        judge(subset(), vec![1, 2], &[vec![2, 2]]).unwrap(),
        "1 item is only in the follow-up's output: 2"
    );
    assert_eq!(
        judge(superset(), "aab", &["abc", "ab"]).unwrap(),
        "follow-up 1 fails: 1 item is missing from the follow-up's output: 'a'"
    );
    assert_eq!(
        judge(disjoint(), [1.5, 2.5], &[[2.5, 1.5]]).unwrap(),
        "2 items are in both outputs: 1.5, 2.5"
    );
    assert_eq!(
        judge(partition(), Vec::from_iter(0..9), &[vec![0, 1], vec![1, 2, 99]]).unwrap(),
        "6 items are in no part: 3, 4, 5, 6, 7, ...; 1 item is in the parts more often than in the whole: 1; 1 item is in a part but not in the whole: 99"
    );
}

#[test]
fn large_sets_are_matched_by_equality_and_not_by_text() {
    let with = |last: f64| (1..100_000).map(f64::from).chain([last]).collect::<Vec<_>>();
    assert_eq!(judge(same_elements(), with(0.0), &[with(-0.0).into_iter().rev().collect()]), None);
    assert!(judge(same_elements(), with(f64::NAN), &[with(f64::NAN)]).is_some());
}

#[test]
fn orderings_read_from_the_follow_up_and_fail_on_nan() {
    assert_eq!((judge(at_least(), 1, &[1, 2]), judge(at_most(), 1, &[1, 0])), (None, None));
    assert!(judge(at_least(), 1, &[0]).is_some() && judge(at_most(), 0.0, &[f64::NAN]).is_some());
}

#[test]
fn convergence_means_steps_that_do_not_grow() {
    assert_eq!(judge(converges(), 1.0, &[-0.5, 0.25, 0.25, 0.25 + 1e-15]), None);
    assert_eq!(
        judge(converges(), 1.0, &[2.0, 4.0]).unwrap(),
        "the step to follow-up 2 grew from 1.00e0 to 2.00e0"
    );
    assert!(judge(converges(), 1.0, &[f64::NAN, f64::NAN]).is_some());
}

#[test]
fn strict_orderings_fail_on_a_tie_and_say_which_way() {
    assert_eq!([judge(greater(), 1, &[2]), judge(less(), 1, &[0])], [None, None]);
    assert_eq!(judge(not_equal(), 1, &[0, 2]), None);
    for (relation, follow_up, words) in [
        (greater(), 1, "greater than"),
        (less(), 1, "less than"),
        (not_equal(), 1, "different from"),
        (at_least(), 0, "at least"),
        (at_most(), 2, "at most"),
    ] {
        assert_eq!(
            judge(relation, 1, &[follow_up]).unwrap(),
            format!("the follow-up's output is not {words} the source's")
        );
    }
}

#[test]
fn each_tolerance_is_in_its_own_metric() {
    assert_eq!(judge(approx_abs(0.5), 1e6, &[1e6 + 0.5]), None);
    assert_eq!(
        judge(approx_abs(0.5), 1e6, &[1e6 + 1.0]).unwrap(),
        "distance 1.00e0 is above the tolerance 5e-1"
    );
    assert_eq!(judge(approx_rel(0.1), 0.0, &[-0.0]), None);
    assert_eq!(
        judge(approx_rel(0.1), 1e-20, &[2e-20]).unwrap(),
        "distance 5.00e-1 is above the tolerance 1e-1"
    );
    assert_eq!(judge(approx_ulps(1), 1f32, &[1f32.next_down()]), None);
    assert_eq!(
        judge(approx_ulps(1), 1f32.next_up(), &[1f32.next_down()]).unwrap(),
        "distance 2.00e0 is above the tolerance 1e0"
    );
    assert_eq!(
        judge(approx(0.1), vec![1.0], &[vec![]]).unwrap(),
        "distance inf is above the tolerance 1e-1: the outputs differ in more than rounding"
    );
}

#[test]
#[should_panic = "the tolerance is NaN"]
fn a_tolerance_must_be_a_number() {
    approx::<f64>(f64::NAN);
}

#[test]
fn same_elements_names_both_sides() {
    assert_eq!(
        judge(same_elements(), "aab", &["abc"]).unwrap(),
        "1 item is missing from the follow-up's output: 'a'; 1 item is only in the follow-up's output: 'c'"
    );
}

#[test]
fn complete_parts_may_overlap_and_hold_more() {
    assert_eq!(judge(complete(), "abc", &["abx", "bc"]), None);
    assert_eq!(judge(complete(), "abc", &["b", "bx"]).unwrap(), "2 items are in no part: 'a', 'c'");
}

#[test]
fn a_difference_is_exact_and_on_either_side() {
    assert_eq!(judge(difference("ax"), "abc", &["bcx"]), None);
    assert_eq!(
        judge(difference("a"), "abc", &["ab"]).unwrap(),
        "1 item is expected to differ but the same: 'a'; 1 item is in only one output, unexpectedly: 'c'"
    );
}

#[test]
fn a_subsequence_keeps_the_order() {
    assert_eq!(judge(subsequence(), "abcb", &["acb", ""]), None);
    assert_eq!(
        judge(subsequence(), "abc", &["ca"]).unwrap(),
        "'a', at position 1 of the follow-up's output, is new or out of order"
    );
}

#[test]
fn distributions_are_compared_by_their_widest_gap() {
    let runs = |from: u8| Vec::from_iter(from..from + 10);
    assert_eq!(judge(same_distribution(0.05), runs(0), &[runs(6)]), None);
    assert_eq!(
        judge(same_distribution(0.05), runs(0), &[runs(7)]).unwrap(),
        "the distributions are 7 of 10 runs apart; chance explains that with p = 1.2e-2"
    );
    assert_eq!(judge(same_distribution(0.05), vec![f64::NAN; 10], &[vec![f64::NAN; 10]]), None);
    assert!(judge(same_distribution(0.05), vec![f64::NAN; 10], &[vec![0.0; 10]]).is_some());
}

#[test]
fn a_relation_that_could_never_fail_is_an_error() {
    let few_runs = Check::new(0..9, shift(1), |n| vec![n; 5], same_distribution(1e-6)).run();
    assert_eq!(few_runs.verdict(), Verdict::Error);
    assert!(few_runs.to_string().contains("5 runs can never differ at the level 1e-6"));
    assert_eq!(Check::new(0..9, shift(1), |n| n, converges()).run().verdict(), Verdict::Error);
}

#[test]
fn degrees_follow_their_membership_functions() {
    let linear = [1.0, 2.0, -3.0, 6.0, f64::NAN].map(|d| Degree::linear(d, 2.0, 6.0).value());
    assert_eq!(linear, [1.0, 1.0, 0.75, 0.0, 0.0]);
    assert_eq!(Degree::gaussian(-2.0, 2.0).value(), (-0.5f64).exp());
    let (low, high) = (Degree::new(0.25), Degree::new(7.0));
    assert_eq!([low.and(high), low.or(high), !low].map(Degree::value), [0.25, 1.0, 0.75]);
}

#[test]
fn a_run_that_compared_hardly_anything_but_nan_says_so() {
    let report = |input| {
        let roots = |x: f64| vec![(x.sqrt(), x.ln())];
        let check = Check::new(input, identity(), roots, approx(0.0)).also(identity());
        check.run().to_string()
    };
    assert!(report(-9.0..-1.0).contains("the outputs were NaN or infinite in 1000 of 1000 cases"));
    assert!(!report(-9.0..9.0).contains("NaN"));

    let exact = Check::new(-9.0..-1.0, identity(), f64::sqrt, equal()).run();
    assert!(exact.to_string().contains("NaN is not `==` NaN"), "{exact}");
}

#[test]
fn an_exact_comparison_that_fails_by_rounding_points_to_approx() {
    let report = |sum: fn(Vec<f64>) -> f64| {
        let outcome = Check::new(vecs(1.0..9.0, 3..9), permute(), sum, equal()).run();
        assert_eq!(outcome.verdict(), Verdict::Violated);
        outcome.to_string()
    };
    assert!(report(|xs| xs.iter().sum()).contains("this may be rounding"));
    assert!(!report(|xs| xs[0].floor()).contains("rounding"));
}

/// Whether a run of `approx` on this one output warns that it compared no finite float.
fn warns<O: Approx + Clone + Debug>(output: O) -> bool {
    let outcome = Check::new(0..9, shift(1), |_| output.clone(), approx(1e-9)).run();
    assert_eq!(outcome.verdict(), Verdict::Held);
    outcome.to_string().contains("in 1000 of 1000 cases")
}

#[test]
fn floats_that_are_not_finite_are_noticed_wherever_they_lie() {
    #[derive(Clone, Debug, mt_core::Approx)]
    enum Tree {
        Empty,
        Leaf { label: String, weight: f64 },
        Fork(Vec<Tree>),
    }

    for (x, is_weak) in [(f64::NAN, true), (f64::NEG_INFINITY, true), (1.0, false)] {
        let leaf = Tree::Leaf { label: "a".into(), weight: x };
        let warnings = [
            warns(x as f32),
            warns(Ok::<_, ()>(x)),
            warns([None, Some(x)]),
            warns(Box::new(Rc::new(&x))),
            warns(BTreeMap::from([(1, f64::NAN), (2, x)])),
            warns(("text", 7, f64::INFINITY, x)),
            warns(Tree::Fork(vec![Tree::Empty, leaf])),
        ];
        assert_eq!(warnings, [is_weak; 7], "{x}");
    }
    assert_eq!([warns(("text", 7)), warns(Err::<f64, _>(())), warns(Tree::Empty)], [false; 3]);
}

#[test]
fn a_hand_written_distance_is_taken_to_compare_something() {
    #[derive(Clone, Debug)]
    struct Metres(f64);

    impl Approx for Metres {
        fn distance(&self, other: &Self, metric: Metric) -> f64 {
            self.0.distance(&other.0, metric)
        }
    }
    assert!(!warns((Metres(1.0), f64::NAN)));
}
