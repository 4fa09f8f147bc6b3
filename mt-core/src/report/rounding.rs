//! Whether two outputs differ only as rounding would make them.

use crate::relation::{Approx, Metric};

/// A few steps of an `f32`.
const TOLERANCE: f64 = 1e-6;

/// Takes `Debug` texts, since the outputs' type need not have `Approx`.
pub(super) fn may_explain(old: &str, new: &str) -> bool {
    let is_separator = |c: char| " ,()[]{}".contains(c);
    let (mut old_words, mut new_words) = (old.split(is_separator), new.split(is_separator));
    // The digits in a text are no floats.
    let is_plain = old != new && !old.contains('"');
    is_plain
        && old_words.all(|a| new_words.next().is_some_and(|b| a == b || are_close(a, b)))
        && new_words.next().is_none()
}

fn are_close(a: &str, b: &str) -> bool {
    float(a).zip(float(b)).is_some_and(|(a, b)| a.distance(&b, Metric::Mixed) <= TOLERANCE)
}

/// `Debug` gives each finite float a point or an exponent, and no integer either.
fn float(word: &str) -> Option<f64> {
    word.parse().ok().filter(|_| word.contains(['.', 'e']))
}

#[cfg(test)]
mod tests {
    use super::may_explain;

    #[test]
    fn only_floats_that_nearly_agree_count() {
        assert!(may_explain("-1023.6", "-1023.5999999999999"));
        assert!(may_explain("P { x: [0.0, 2.0], n: 1 }", "P { x: [5e-17, 2.0], n: 1 }"));
        for (old, new) in [
            ("1.0", "1.0"),
            ("1.0", "1.1"),
            ("1.0", "inf"),
            ("100000000", "100000001"),
            ("[1.0]", "[1.00000001, 2.0]"),
            ("(1.0, 1)", "(1.00000001, 2)"),
            ("\"a 1.0 b\"", "\"a 1.00000001 b\""),
        ] {
            assert!(!may_explain(old, new), "{old} and {new}");
        }
    }
}
