//! Shrinking ends, stays within the generator's domain, and keeps to its budget.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use mt_core::prelude::*;

use crate::problems::Expr;

type Value = (Vec<(i8, f32)>, (usize, Vec<u16>), Vec<usize>, String, i128, f64, u32, Expr);

fn values() -> impl Generator<Value = Value> {
    let counted = range(2..6).flat_map(|len| (just(len), vecs(100..200, len)));
    let odd = any::<u32>().filter(|n| n % 2 == 1);
    (
        vecs((-9..-2, 0.25..0.75), 1..=6),
        counted,
        permutations(5),
        strings("xyé", 2..),
        any(),
        all_floats(),
        odd,
        any(),
    )
}

fn is_in_domain((pairs, (len, counted), order, text, _, _, odd, _): &Value) -> bool {
    (1..=6).contains(&pairs.len())
        && pairs.iter().all(|(n, x)| (-9..-2).contains(n) && (0.25..0.75).contains(x))
        && (2..6).contains(len)
        && counted.len() == *len
        && counted.iter().all(|n| (100..200).contains(n))
        && order.len() == 5
        && (0..5).all(|item| order.contains(&item))
        && text.chars().count() >= 2
        && text.chars().all(|c| "xyé".contains(c))
        && odd % 2 == 1
}

#[test]
fn shrinking_ends_inside_the_domain_whatever_fails() {
    for seed in 0..150 {
        // A condition with no structure sends the passes down paths that no sensible one would.
        let verdict = move |value: Value| {
            assert!(is_in_domain(&value), "{value:?}");
            let mut hasher = DefaultHasher::new();
            (seed, format!("{value:?}")).hash(&mut hasher);
            hasher.finish().is_multiple_of([3, 20, 90][seed as usize % 3])
        };
        let relation = Relation::new(|fails: &bool, _| !fails);
        let outcome = Check::new(values(), identity(), verdict, relation)
            .run_with(Settings::new().seed(seed).cases(10_000));
        assert!(
            outcome.verdict() == Verdict::Violated && !outcome.to_string().contains("cut short"),
            "{outcome}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn shrinking_a_slow_function_is_cut_short_and_says_so() {
    let spread = |xs: Vec<u32>| {
        std::thread::sleep(Duration::from_millis(50));
        xs.iter().filter(|&&x| x > 0).count().min(900)
            + xs[0] as usize % 2 * usize::from(xs.iter().filter(|&&x| x > 0).count() > 900)
    };
    let outcome = Check::new(vecs(any(), 1000), permute(), spread, equal()).run();
    assert_eq!(outcome.verdict(), Verdict::Violated);
    assert!(outcome.to_string().contains("shrinking was cut short"), "{outcome}");
}
