//! What a panic means, by the step and the code that it happens in.

use std::time::Duration;

use super::scratch::Scratch;
use crate::{Answer, Limits, prove};

/// The answer for the function `f` in `code`, under an attribute with these `keys`.
fn answer(keys: &str, code: &str) -> String {
    let scratch = Scratch::new(&format!("#[metamorphic(name = it, {keys})] {code}"));
    let (time, explaining) = (Duration::from_secs(60), Duration::from_millis(500));
    let limits = Limits { length: 2, rounds: 8, time, explaining };
    match prove(&scratch.target, "f_metamorphic::it", &limits).unwrap() {
        Answer::Proved(proof) if proof.skips_overflow => "proved, with skips".into(),
        Answer::Proved(_) => "proved".into(),
        Answer::Refuted(found) => {
            let verdict = if found.panic.is_some() { "panicked" } else { "violated" };
            format!("{verdict} for {}", found.case.source.unwrap())
        }
        Answer::Unknown(reason) => reason,
    }
}

const PANICS_AT_MAX: &str = "fn f(n: u8) -> bool { assert!(n != 255); true }";

#[test]
#[ignore = "needs z3"]
fn the_source_is_called_though_its_transform_overflows() {
    // No follow-up is 255, so only the call on that source panics.
    for transform in ["scale(2)", "|n| n * 2", "[scale(2), |n| n / 2]", "|_| 200 + 100"] {
        let keys = format!("transform = {transform}");
        assert_eq!(answer(&keys, PANICS_AT_MAX), "panicked for 255", "{transform}");
    }
    assert_eq!(answer("transform = scale(2)", "fn f(_: u8) -> u8 { 0 }"), "proved, with skips");
}

#[test]
#[ignore = "needs z3"]
fn only_the_first_source_is_called_when_combine_overflows() {
    let keys = "input = one_of([2, 255]), combine = |a, b| a * b";
    assert_eq!(answer(keys, PANICS_AT_MAX), "panicked for (255, 2)");
    let keys = "input = one_of([2, 255]), combine = |a, b| { mt_core::assume(a == 2); a * b }";
    assert_eq!(answer(keys, PANICS_AT_MAX), "proved, with skips");
}

#[test]
#[ignore = "needs z3"]
fn a_transform_that_skips_by_assume_makes_no_call() {
    let keys = "transform = |n| { mt_core::assume(n < 128); n * 2 }";
    assert_eq!(answer(keys, PANICS_AT_MAX), "proved");
}

#[test]
#[ignore = "needs z3"]
fn a_panic_in_the_functions_own_body_is_no_skip_even_within_a_transform() {
    let keys = "input = 0..=1, transform = |n| { f(n + 254); 1 - n }";
    let functions = [
        "fn f(n: u8) -> bool { n + 1 > 0 }",
        PANICS_AT_MAX,
        "fn f(n: u8) -> bool { fn next(n: u8) -> u8 { n + 1 } next(n) > 0 }",
        "fn f(n: u8) -> bool { Some(n).map(|n| n + 1).is_some() }",
        "fn f(n: u8) -> bool { next(n) > 0 } #[track_caller] fn next(n: u8) -> u8 { n + 1 }",
    ];
    for code in functions {
        assert_eq!(answer(keys, code), "panicked for 1", "{code}");
    }
    let elsewhere = "fn f(n: u8) -> bool { next(n) > 0 } fn next(n: u8) -> u8 { n + 1 }";
    assert_eq!(answer(keys, elsewhere), "proved, with skips");
}

#[test]
#[ignore = "needs z3"]
fn only_a_deliberate_panic_in_a_relation_is_a_violation() {
    let answer = |panic: &str| {
        let relation = format!("|x, _| {{ if x == 7 {{ {panic}; }} true }}");
        answer(&format!("transform = |n| !n, relation = {relation}"), "fn f(n: u8) -> u8 { n }")
    };
    let deliberate = [
        "assert!(x < 7)",
        "assert_ne!(x, 7)",
        "panic!()",
        r#"x.checked_sub(8).expect("large")"#,
        r#"i8::try_from(x + 200).expect("small")"#,
    ];
    for panic in deliberate {
        assert_eq!(answer(panic), "violated for 7", "{panic}");
    }
    let mistakes = [
        "[0][x as usize]",
        "x.checked_sub(8).unwrap()",
        "1 / (x - 7)",
        "todo!()",
        "unreachable!()",
    ];
    for panic in mistakes {
        let answer = answer(panic);
        assert!(answer.contains("the test would report as an error"), "{panic}: {answer}");
    }
}
