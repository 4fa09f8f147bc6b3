use std::collections::{BTreeSet, VecDeque};

use mt_core::prelude::*;

use crate::follow_ups;

#[test]
fn permute_reaches_every_other_order() {
    let orders = BTreeSet::from_iter(follow_ups(permute(), String::from("aéc")));
    assert_eq!(Vec::from_iter(orders), ["acé", "caé", "céa", "éac", "éca"]);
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
fn an_overflow_skips_the_case() {
    assert_eq!(follow_ups(negate(), i8::MIN), []);
    assert_eq!(follow_ups(shift(1), vec![0, u8::MAX]).len(), 0);
    assert_eq!(follow_ups(scale(2.0), f64::MAX), []);
    assert_eq!(follow_ups(scale(2.0), f64::INFINITY)[0], f64::INFINITY);
}
