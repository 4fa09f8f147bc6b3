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

/// Skips the case if two values differ in nothing but the addresses that they show.
pub fn mind_addresses(left: &dyn Debug, right: &dyn Debug) {
    const ADDRESS_DIGITS: usize = 9;
    let [left, right] = [left, right].map(|value| format!("{value:?}"));
    let rest = |part: &str| part.trim_start_matches(|c: char| c.is_ascii_hexdigit()).to_owned();
    let has_one =
        |text: &str| text.split("0x").skip(1).any(|it| it.len() - rest(it).len() >= ADDRESS_DIGITS);
    let masked = |text: &str| Vec::from_iter(text.split("0x").map(rest));
    assume(
        left == right || !(has_one(&left) || has_one(&right)) || masked(&left) != masked(&right),
    );
}

/// The two give the same, or they both panic.
#[track_caller]
pub fn agree<T: PartialEq + Debug>(mut left: impl FnMut() -> T, right: impl FnOnce() -> T) {
    match (attempt(&mut left), attempt(right)) {
        // Its operands may be drawn at random.
        (Some(first), Some(right)) if first == first && first != right => {
            assume(attempt(left).as_ref() == Some(&first));
            assert_same(first, right);
        }
        (Some(left), Some(right)) => assert_same(left, right),
        (None, None) => assume(false),
        (Some(value), None) | (None, Some(value)) => {
            panic!("only one side panics, and the other gives {:?}", value)
        }
    }
}
