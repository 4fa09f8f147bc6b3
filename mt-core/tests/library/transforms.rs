use std::collections::VecDeque;

use mt_core::prelude::*;

use crate::{follow_ups, reached};

#[test]
fn permute_reaches_every_other_order() {
    assert_eq!(reached(permute(), String::from("aéc")), ["acé", "caé", "céa", "éac", "éca"]);
}

#[test]
fn sequence_transforms_work_on_every_sequence() {
    assert_eq!(follow_ups(reverse(), (1, 2, 3))[0], (3, 2, 1));
    assert_eq!(follow_ups(reverse(), [1, 2])[0], [2, 1]);
    assert_eq!(follow_ups(duplicate(), VecDeque::from([1, 2]))[0], [1, 2, 1, 2]);
    assert_eq!(follow_ups(duplicate().then(reverse()), String::from("aé"))[0], "éaéa");
}

#[test]
fn arithmetic_reaches_every_number() {
    assert_eq!(follow_ups(negate(), vec![[1.0, -2.0]])[0], [[-1.0, 2.0]]);
    assert_eq!(
        follow_ups(scale(2).then(shift(1)), (1u8, vec![2u8, 3], Some(4u8)))[0],
        (3, vec![5, 7], Some(9))
    );
}

#[test]
fn negate_flips_the_sign_of_every_float() {
    for x in [f64::NAN, -f64::NAN, 0.0, f64::INFINITY] {
        assert_eq!(follow_ups(negate(), x)[0].to_bits(), (-x).to_bits());
    }
    assert_eq!(follow_ups(negate(), f32::NAN)[0].to_bits(), (-f32::NAN).to_bits());
}

#[test]
fn an_overflow_skips_the_case() {
    assert_eq!(follow_ups(negate(), i8::MIN).len(), 0);
    assert_eq!(follow_ups(shift(1), vec![0, u8::MAX]).len(), 0);
    assert_eq!(follow_ups(scale(2.0), f64::MAX).len(), 0);
    assert_eq!(follow_ups(scale(2.0), f64::INFINITY)[0], f64::INFINITY);
}

#[test]
fn a_drawn_amount_is_the_same_for_every_number() {
    assert_eq!(reached(shift_by(1..=2), [0, 10]), [[1, 11], [2, 12]]);
    assert_eq!(reached(scale_by(2..=3), (1, vec![10])), [(2, vec![20]), (3, vec![30])]);
    assert_eq!(reached(shift_by(1..=9), 254u8), [255]);
}

#[test]
fn invert_skips_what_has_no_finite_reciprocal() {
    assert_eq!(follow_ups(invert(), [4.0, -0.5, f64::INFINITY])[0], [0.25, -2.0, 0.0]);
    for tiny in [0.0, -0.0, f64::from_bits(1)] {
        assert_eq!(follow_ups(invert(), [1.0, tiny]).len(), 0);
    }
}

#[test]
fn rotate_always_moves() {
    assert_eq!(reached(rotate(), [1, 2, 3]), [[2, 3, 1], [3, 1, 2]]);
    assert_eq!(reached(rotate(), vec![1]), [[1]]);
}

#[test]
fn items_come_and_go_at_every_place() {
    assert_eq!(reached(include(just(0)), vec![1, 2]), [[0, 1, 2], [1, 0, 2], [1, 2, 0]]);
    assert_eq!(reached(include_run(just([8, 9])), vec![1]), [[1, 8, 9], [8, 9, 1]]);
    assert_eq!(reached(append('x'..='y'), String::from("é")), ["éx", "éy"]);
    assert_eq!(reached(exclude(), vec![1, 2, 3]), [[1, 2], [1, 3], [2, 3]]);
    assert_eq!(reached(exclude(), String::new()), [""]);
}

#[test]
fn renaming_keeps_equal_items_equal() {
    assert_eq!(reached(rename_items(), [7, 3, 7]), [[3, 7, 3]]);
    assert_eq!(
        reached(rename_items(), String::from("abca")),
        ["acba", "bacb", "bcab", "cabc", "cbac"]
    );
}

#[test]
fn an_undoing_follows_its_action_at_once() {
    assert_eq!(reached(do_and_undo(just(5), |n| -n), vec![1]), [[1, 5, -5], [5, -5, 1]]);
}

#[test]
fn only_neighbours_that_commute_change_places() {
    let other_case = || swap_commuting(|a: &char, b: &char| a.is_lowercase() != b.is_lowercase());
    assert_eq!(reached(other_case(), String::from("abX")), ["Xab", "aXb", "abX"]);
    assert_eq!(reached(other_case(), String::from("abc")), ["abc"]);
    assert_eq!(reached(other_case(), String::new()), [""]);
}

#[test]
fn one_action_that_can_be_split_is() {
    let halves = || split_action(|&n: &u8, _| (n % 2 == 0).then_some((n / 2, n / 2)));
    assert_eq!(reached(halves(), vec![4, 3, 8]), [[2, 2, 3, 8], [4, 3, 4, 4]]);
    assert_eq!(reached(halves(), vec![3]), [[3]]);
    assert_eq!(reached(halves(), vec![]), [[0; 0]]);
}

#[test]
fn arguments_change_one_by_one_or_places() {
    assert_eq!(reached((identity(), redraw(1..=2)).into(), ('a', 0)), [('a', 1), ('a', 2)]);
    assert_eq!(reached(swap_args(), (1, 2)), [(2, 1)]);
}
