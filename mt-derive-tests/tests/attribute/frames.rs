//! The test frames of a category partition.

use mt_core::prelude::*;

use crate::{assert_reports, run, shrunk};

fn lists() -> impl Generator<Value = Vec<i32>> {
    let choices = (one_of([0, 1, 5]), any::<bool>())
        .filter(|&(length, is_negative)| length > 0 || !is_negative);
    frames(choices, |(length, is_negative)| {
        vecs(if is_negative { -999..0 } else { 1..1000 }, length)
    })
}

#[metamorphic(defaults, input = lists(), transform = append(just(0)))]
#[metamorphic(name = all, cases = 5)]
#[metamorphic(name = batched, cases = 10, concurrency = 2)]
#[metamorphic(name = some, cases = 400, assume = |list| !list.is_empty())]
#[metamorphic(name = filtered, cases = 400, input = lists().filter(|list| !list.is_empty()))]
#[metamorphic(name = broken, expect = |sum| sum.abs(), should_fail)]
fn sum(list: &[i32]) -> i32 {
    list.iter().sum()
}

#[test]
fn as_many_cases_as_frames_reach_each_once() {
    assert_reports(
        "frames::sum_metamorphic::all",
        &["5 of 5 reached", "(0, false) (1)\n", "(5, true) (1)"],
    );
    assert_reports("frames::sum_metamorphic::batched", &["(0, false) (2)\n", "(5, true) (2)"]);
}

#[test]
fn a_frame_without_a_case_is_named() {
    for name in ["some", "filtered"] {
        assert_reports(
            &format!("frames::sum_metamorphic::{name}"),
            &["4 of 5 reached", "had no case: (0, false);", "(1, true) (100)"],
        );
    }
}

#[test]
fn a_failure_shrinks_within_the_constraints() {
    assert_eq!(shrunk("frames::sum_metamorphic::broken"), "[-1] -> [-1, 0]");
}

#[metamorphic(input = frames(0.0..1.0, just), property, ignore)]
fn endless(_: f64) {}

#[test]
fn too_many_choices_are_refused() {
    assert!(
        run("frames::endless_metamorphic::holds")
            .to_string()
            .contains("at most 100000 combinations")
    );
}

#[metamorphic(input = (lists(), lists()), property = |is_alike| is_alike, should_fail)]
fn two_frames_meet(a: &[i32], b: &[i32]) -> bool {
    a.len() == b.len()
}
