//! How often a run with default generators meets a trigger.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hegel::generators::{DefaultGenerator, default};
use mt_bench::peers::Run;
use mt_bench::table;
use mt_core::prelude::*;
use textwrap::dedent;

use crate::search_tree::cases_to_find;

const SEEDS: u64 = 100;

pub fn run() {
    triggers_under("each tool's default budget", None);
    triggers_under("1000 cases", Some(1000));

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

fn triggers_under(budget: &str, cases: Option<u64>) {
    table::heading(
        &format!("Finding: percent of {SEEDS} runs that meet the trigger, in {budget}"),
        &["Trigger", "mt-core", "proptest", "quickcheck", "hegeltest"],
    );
    trigger::<Duplicate>("a duplicate in `Vec<i64>`", cases);
    trigger::<Least>("`i32::MIN`", cases);
    trigger::<NegativeZero>("-0.0", cases);
    trigger::<EqualPair>("two equal `i64` arguments", cases);
    trigger::<Empty>("the empty vector", cases);
    trigger::<Byte>("the byte 173", cases);
    trigger::<Indented>("two indented lines", cases);
    trigger::<Crlf>("CRLF", cases);
    trigger::<Escape>("an ANSI escape", cases);
    trigger::<Jaro>("`jaro` of `strsim` 0.10.0 is not symmetric", cases);
    trigger::<Dedent>("`dedent` of `textwrap` 0.16.4 is not idempotent", cases);
}

/// A type, because quickcheck takes only function pointers.
trait Trigger {
    type Input: Generate
        + proptest::arbitrary::Arbitrary
        + quickcheck::Arbitrary
        + DefaultGenerator
        + PartialEq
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
    Byte: |byte, u8| byte == 173;
    Indented: |text, String| text.lines().filter(|line| is_indented(line)).count() >= 2;
    Crlf: |text, String| text.contains("\r\n");
    Escape: |text, String| text.contains("\x1b[");
    Dedent: |text, String| dedent(&dedent(&text)) != dedent(&text);
    Jaro: |(a, b), (String, String)| (strsim::jaro(&a, &b) - strsim::jaro(&b, &a)).abs() > 1e-9;
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t']) && !line.trim().is_empty()
}

static MET: AtomicBool = AtomicBool::new(false);

/// Always holds, so that no tool spends time on shrinking.
fn note<T: Trigger>(input: T::Input) -> bool {
    MET.fetch_or(T::is_met(input), Relaxed);
    true
}

fn trigger<T: Trigger<Input: 'static>>(name: &str, cases: Option<u64>) {
    let tools: [fn(Run); 4] = [
        |run| {
            let settings =
                run.cases.into_iter().fold(Settings::new().seed(run.seed), Settings::cases);
            _ = Check::property(any(), note::<T>, |held| held).run_with(settings);
        },
        |run| run.proptest(&proptest::arbitrary::any::<T::Input>(), note::<T>),
        |run| run.quickcheck(100, note::<T> as fn(T::Input) -> bool),
        |run| run.hegel(|case| note::<T>(case.draw_silent(default::<T::Input>()))),
    ];
    let shares = tools.map(|tool| {
        let met = (0..SEEDS).filter(|&seed| {
            tool(Run { seed, cases });
            MET.swap(false, Relaxed)
        });
        (100 * met.count() as u64 / SEEDS).to_string()
    });
    table::row(name, &shares);
}
