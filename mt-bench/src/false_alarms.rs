//! How often the statistical verdicts blame a function that is within their bounds.

use mt_bench::table;
use mt_core::prelude::*;

use crate::simulation::{Die, Faulty, violated_in};

const TOLERATE_LEVEL: f64 = 0.001;
const RUNS: u64 = 200_000;
const BUDGETS: [u64; 3] = [30, 100, 1000];

const CASES: u64 = 1_000_000;
const LEVELS: [f64; 4] = [0.05, 0.01, 1e-3, 1e-4];

pub fn run() {
    let title = format!(
        "`tolerate`: share of {RUNS} runs that end as violated, at the tolerated rate (exact chance)"
    );
    table::heading(&title, &["Rate", "30 cases", "100 cases", "1000 cases"]);
    for percent in [1, 5, 10, 50] {
        tolerate(&format!("{percent}%"), &violated_in(percent), f64::from(percent) / 100.0);
    }
    // A range changes its leaning from case to case, so its cases are not identically distributed.
    let leaning = Faulty { sources: 0..1000, limit: 10 };
    let samples = 50_000_000;
    let violations =
        leaning.sources.samples(1).take(samples).filter(|&n| n < leaning.limit).count();
    let rate = violations as f64 / samples as f64;
    tolerate(&format!("{:.1}%, from a range", 100.0 * rate), &leaning, rate);

    let title = format!(
        "`same_distribution`: share of {CASES} cases that are violations, for one fair die"
    );
    table::heading(&title, &["Sides, `repeat`", "Level 0.05", "0.01", "0.001", "0.0001"]);
    for (sides, repeat) in [(1 << 16, 30), (1 << 16, 100), (6, 100), (2, 100)] {
        let die = Die { sides, repeat, bias: 0 };
        table::row(
            &format!("{sides}, {repeat}"),
            &LEVELS.map(|level| share(die.alarms(level, CASES), CASES)),
        );
    }
}

fn tolerate(label: &str, faulty: &Faulty<impl Generator<Value = u32>>, rate: f64) {
    let cell = |cases| {
        // Cells that shared their seeds would all stray the same way.
        let first = (u64::from(faulty.limit) * 10_000 + cases) * RUNS;
        let alarms = faulty.alarms(rate, cases, first..first + RUNS);
        format!("{} ({:.6})", share(alarms, RUNS), exact(rate, cases))
    };
    table::row(label, &BUDGETS.map(cell));
}

/// The largest binomial tail within the level, worked out apart from the engine's own arithmetic.
fn exact(rate: f64, cases: u64) -> f64 {
    let (mut tail, mut term) = (1.0, (1.0 - rate).powi(cases as i32));
    for k in 0..cases {
        if tail <= TOLERATE_LEVEL {
            break;
        }
        tail -= term;
        term *= (cases - k) as f64 / (k + 1) as f64 * rate / (1.0 - rate);
    }
    tail
}

fn share(alarms: u64, trials: u64) -> String {
    format!("{:.6}", alarms as f64 / trials as f64)
}
