use std::collections::HashMap;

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
