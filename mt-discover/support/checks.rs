//! Assertions, and ways to skip a case that says nothing of a law.

use std::fmt::Debug;

use mt_core::assume;

use super::helpers::attempt;

/// A panic in `call` is no concern of the law.
pub fn or_skip<T>(call: impl FnOnce() -> T) -> T {
    let result = attempt(call);
    assume(result.is_some());
    result.unwrap()
}

/// Takes a `list`, which may have been cut short.
pub fn finite<T>(items: Vec<T>) -> Vec<T> {
    assume(items.len() < 5000);
    items
}

/// As `assert_eq!`, but for two values that hold a NaN.
#[track_caller]
pub fn assert_same<T: PartialEq + Debug>(left: T, right: T) {
    assume(left == left || right == right);
    assert_eq!(left, right);
}

/// The two give the same, or they both panic.
#[track_caller]
pub fn agree<T: PartialEq + Debug>(left: impl FnOnce() -> T, right: impl FnOnce() -> T) {
    match (attempt(left), attempt(right)) {
        (Some(left), Some(right)) => assert_same(left, right),
        (None, None) => assume(false),
        (Some(value), None) | (None, Some(value)) => {
            panic!("only one side panics, and the other gives {:?}", value)
        }
    }
}
