//! Decides relations of generated functions, and compares that with running them on all their inputs.

use std::fmt::Write;
use std::time::Duration;

use super::programs::Writer;
use super::scratch::Scratch;
use crate::{Answer, Limits, prove};

const RELATION: &str =
    "transform = |a, b| (a ^ 1, b + 1), relation = |x, y| x / 64 <= y / 64 || x % 2 == 0";

/// Prints each input that fails, with how. A skipped one prints nothing.
const RUN: &str = "for a in $a { for b in $b { let Some(next) = b.checked_add(1) else { continue };
    let holds = outcome(move || { let (x, y) = ($f(a, b), $f(a ^ 1, next)); x / 64 <= y / 64 || x % 2 == 0 });
    if holds != \"true\" { println!(\"$f ({a}, {b}) {}\", holds == \"false\") } } }";

#[test]
#[ignore = "needs z3"]
fn answers_agree_with_running_every_case() {
    let (mut plain, mut annotated, mut main) = (String::new(), String::new(), String::new());
    let count = std::env::var("MT_PROVE_PROGRAMS").map_or(24, |count| count.parse().unwrap());
    for (seed, ty) in (0..count).zip(["u8", "i8"].into_iter().cycle()) {
        // Narrow domains give many proofs, and whole ones many counterexamples.
        let second =
            if seed % 3 == 0 { format!("{ty}::MIN..={ty}::MAX") } else { format!("2{ty}..6") };
        let first = if seed % 3 == 1 { "4..20".into() } else { format!("{ty}::MIN..={ty}::MAX") };
        let function = Writer::function(&format!("f{seed}"), seed, ty, &["u8", "i8", "i16"]);
        writeln!(annotated, "#[metamorphic(input = ({first}, {second}), {RELATION})] {function}")
            .unwrap();
        main +=
            &RUN.replace("$a", &first).replace("$b", &second).replace("$f", &format!("f{seed}"));
        plain += &function;
    }
    let scratch = Scratch::new(&annotated);
    let failures = scratch.output(&plain, &main);

    let (time, explaining) = (Duration::from_secs(600), Duration::from_millis(100));
    let limits = Limits { length: 0, rounds: 8, time, explaining };
    let mut proved = 0;
    for seed in 0..count {
        let mut own = failures.lines().filter_map(|line| line.strip_prefix(&format!("f{seed} ")));
        match prove(&scratch.target, &format!("f{seed}_metamorphic::holds"), &limits).unwrap() {
            Answer::Proved(_) => {
                assert_eq!(own.next(), None, "seed {seed} is proved");
                proved += 1;
            }
            Answer::Refuted(found) => {
                let line = format!("{} {}", found.case.source.unwrap(), found.panic.is_none());
                assert!(own.any(|failure| failure == line), "seed {seed} is refuted by {line}");
            }
            Answer::Unknown(reason) => panic!("seed {seed}: {reason}"),
        }
    }
    assert!((count / 6..count * 5 / 6).contains(&proved), "{proved} are proved");
}
