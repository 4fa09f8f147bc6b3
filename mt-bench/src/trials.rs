//! The F-measure of each selection on each planted fault. This runs inside the crate of faults.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use mt_core::Selection;
use mt_core::prelude::*;
use mt_core::registry::{self, Registration};

use crate::estimate::Estimate;
use crate::table;

const TRIALS: u64 = 1000;
const AGING: usize = 10;

/// A relation takes part for a fault if uniform sources find it within this many cases, in each of
/// [`PILOTS`] runs that are no part of the trials.
const PILOT_CASES: u64 = 3000;
const PILOTS: u64 = 3;

const METHODS: [&str; 5] =
    ["uniform", "max-min, aging", "max-sum, aging", "`adaptive()`", "`random()`"];
static METHOD: AtomicUsize = AtomicUsize::new(0);

/// The `select` key of every planted relation.
pub fn selection<I>() -> Selection<I> {
    match METHOD.load(Relaxed) {
        0 => max_min().candidates(1).aging(1),
        1 => max_min().aging(AGING),
        2 => max_sum().aging(AGING),
        3 => adaptive(),
        _ => random(),
    }
}

pub fn run() {
    let mut faults: BTreeMap<&str, Vec<&Registration>> = BTreeMap::new();
    for relation in registry::iter() {
        faults
            .entry(relation.test().split("::").next().unwrap_or_default())
            .or_default()
            .push(relation);
    }
    table::heading(
        &format!("Mean cases to the first failure, {TRIALS} trials"),
        &[&["Fault", "Relations"], &METHODS[..]].concat(),
    );
    let mut tools: BTreeMap<&str, Vec<[Estimate; 5]>> = BTreeMap::new();
    for (fault, mut relations) in faults {
        METHOD.store(0, Relaxed);
        relations.retain(|relation| {
            (TRIALS..TRIALS + PILOTS)
                .all(|seed| first_failure(relation, seed, PILOT_CASES).is_some())
        });
        if relations.is_empty() {
            table::row(fault, &["0", "", "", "", "", ""]);
            continue;
        }
        let estimates = std::array::from_fn(|method| measure(method, &relations));
        table::row(
            fault,
            &[
                vec![relations.len().to_string()],
                estimates.map(|estimate| format!("{estimate:.1}")).into(),
            ]
            .concat(),
        );
        for tool in [fault.split('_').next().unwrap_or_default(), "total"] {
            tools.entry(tool).or_default().push(estimates);
        }
    }

    table::heading(
        "Against uniform sources: wins, draws and losses, and the geometric mean of the F-ratios",
        &[&["Tool"], &METHODS[1..]].concat(),
    );
    for (tool, faults) in tools {
        let against_uniform = |method: usize| {
            let wins = faults.iter().filter(|fault| fault[method].is_below(fault[0])).count();
            let losses = faults.iter().filter(|fault| fault[0].is_below(fault[method])).count();
            let logs = faults.iter().map(|fault| (fault[method].mean / fault[0].mean).ln());
            format!(
                "{wins} / {} / {losses}, {:.2}",
                faults.len() - wins - losses,
                (logs.sum::<f64>() / faults.len() as f64).exp()
            )
        };
        table::row(tool, &Vec::from_iter((1..METHODS.len()).map(against_uniform)));
    }
}

/// The trials go to the relations in turn.
fn measure(method: usize, relations: &[&Registration]) -> Estimate {
    METHOD.store(method, Relaxed);
    let counts = (0..TRIALS).zip(relations.iter().cycle()).map(|(seed, relation)| {
        first_failure(relation, seed, 1000 * PILOT_CASES)
            .expect("every selection finds what uniform sources do") as f64
    });
    Estimate::of(&Vec::from_iter(counts))
}

fn first_failure(relation: &Registration, seed: u64, cases: u64) -> Option<u64> {
    relation.run_with(Settings::new().seed(seed).cases(cases)).first_failure()
}
