//! How often a run with default generators and the default budget meets a trigger.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::Debug;

use hegel::generators::{DefaultGenerator, default};
use mt_bench::peers::Run;
use mt_bench::table;
use mt_core::prelude::*;

use crate::search_tree::cases_to_find;

const SEEDS: u64 = 100;

pub fn run() {
    let columns = ["Trigger", "mt-core", "proptest", "quickcheck", "hegeltest"];
    table::heading(
        &format!("Finding: percent of {SEEDS} default runs that meet the trigger"),
        &columns,
    );
    trigger::<Duplicate>("a duplicate in `Vec<i64>`");
    trigger::<Least>("`i32::MIN`");
    trigger::<NegativeZero>("-0.0");
    trigger::<EqualPair>("two equal `i64` arguments");
    trigger::<Empty>("the empty vector");
    trigger::<Jaro>("`jaro` of `strsim` 0.10.0 is not symmetric");

    table::heading(
        "Hughes's search tree, 20 seeds",
        &["Bug", "Relations that find it", "Mean cases"],
    );
    let mean =
        |counts: &[u64]| format!("{:.1}", counts.iter().sum::<u64>() as f64 / counts.len() as f64);
    let mut all = Vec::new();
    for bug in 1..=8 {
        let runs: Vec<Vec<u64>> = (0..20).map(|seed| cases_to_find(bug, seed)).collect();
        let fewest = runs.iter().map(Vec::len).min().unwrap_or(0);
        table::row(&bug.to_string(), &[fewest.to_string(), mean(&runs.concat())]);
        all.extend(runs.concat());
    }
    table::row("all", &[String::new(), mean(&all)]);
}

/// A type, because quickcheck takes only function pointers.
trait Trigger {
    type Input: Generate
        + proptest::arbitrary::Arbitrary
        + quickcheck::Arbitrary
        + DefaultGenerator
        + Debug;

    fn is_met(input: Self::Input) -> bool;
}

macro_rules! triggers {
    ($($Name:ident: |$input:pat_param, $Input:ty| $is_met:expr;)*) => {$(
        struct $Name;

        impl Trigger for $Name {
            type Input = $Input;

            fn is_met($input: $Input) -> bool {
                $is_met
            }
        }
    )*};
}
triggers! {
    Duplicate: |xs, Vec<i64>| BTreeSet::from_iter(&xs).len() < xs.len();
    Least: |n, i32| n == i32::MIN;
    NegativeZero: |x, f64| x == 0.0 && x.is_sign_negative();
    EqualPair: |(a, b), (i64, i64)| a == b;
    Empty: |xs, Vec<i64>| xs.is_empty();
    Jaro: |(a, b), (String, String)| (strsim::jaro(&a, &b) - strsim::jaro(&b, &a)).abs() > 1e-9;
}

thread_local! {
    static MET: Cell<bool> = const { Cell::new(false) };
}

/// Always holds, so that no tool spends time on shrinking.
fn note<T: Trigger>(input: T::Input) -> bool {
    MET.set(MET.get() || T::is_met(input));
    true
}

fn trigger<T: Trigger<Input: 'static>>(name: &str) {
    let tools: [fn(Run); 4] = [
        |run| _ = any().samples(run.seed).take(1000).all(note::<T>),
        |run| run.proptest(&proptest::arbitrary::any::<T::Input>(), note::<T>),
        |run| run.quickcheck(100, note::<T> as fn(T::Input) -> bool),
        |run| run.hegel(|case| note::<T>(case.draw_silent(default::<T::Input>()))),
    ];
    let shares = tools.map(|tool| {
        let met = (0..SEEDS).filter(|&seed| {
            tool(Run { seed, cases: None });
            MET.take()
        });
        (100 * met.count() as u64 / SEEDS).to_string()
    });
    table::row(name, &shares);
}
