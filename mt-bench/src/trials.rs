//! The F-measure of each selection on each planted fault. This runs inside the crate of faults.
//!
//! As in the published experiment, sources come from a pool. Each of its cases is run once, and the
//! trials then select among them by their categories.

use std::collections::BTreeMap;

use mt_core::Selection;
use mt_core::prelude::*;
use mt_core::registry::{self, Registration};

use crate::estimate::Estimate;
use crate::table;

const POOL: u64 = 5000;
const TRIALS: u64 = 1000;
const AGING: usize = 10;

const METHODS: [&str; 4] = ["random", "max-min, aging", "max-sum, aging", "`adaptive()`"];

/// A case of the pool.
struct Pooled {
    choices: Vec<u32>,
    fails: bool,
}

/// The `select` key of every planted relation: uniform, without the lean to edges of `random()`.
pub fn uniform<I>() -> Selection<I> {
    max_min().candidates(1).aging(1)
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
    let mut tools: BTreeMap<&str, Vec<[Estimate; 4]>> = BTreeMap::new();
    for (fault, relations) in faults {
        let pools: Vec<Vec<Pooled>> = relations.into_iter().filter_map(pool).collect();
        if pools.is_empty() {
            table::row(fault, &["0", "", "", "", ""]);
            continue;
        }
        let estimates = [uniform, || max_min().aging(AGING), || max_sum().aging(AGING), adaptive]
            .map(|selection| measure(selection, &pools));
        table::row(
            fault,
            &[
                vec![pools.len().to_string()],
                estimates.map(|estimate| format!("{estimate:.1}")).into(),
            ]
            .concat(),
        );
        for tool in [fault.split('_').next().unwrap_or_default(), "total"] {
            tools.entry(tool).or_default().push(estimates);
        }
    }

    table::heading(
        "Against random: wins, draws and losses, and the geometric mean of the F-ratios",
        &[&["Tool"], &METHODS[1..]].concat(),
    );
    for (tool, faults) in tools {
        let against_random = |method: usize| {
            let wins = faults.iter().filter(|fault| fault[method].is_below(fault[0])).count();
            let losses = faults.iter().filter(|fault| fault[0].is_below(fault[method])).count();
            let logs = faults.iter().map(|fault| (fault[method].mean / fault[0].mean).ln());
            format!(
                "{wins} / {} / {losses}, {:.2}",
                faults.len() - wins - losses,
                (logs.sum::<f64>() / faults.len() as f64).exp()
            )
        };
        table::row(tool, &Vec::from_iter((1..METHODS.len()).map(against_random)));
    }
}

/// `None` if the relation misses the fault.
fn pool(relation: &Registration) -> Option<Vec<Pooled>> {
    // One long run is much cheaper than a run for each case, and most relations end here.
    relation.run_with(Settings::new().seed(POOL).cases(POOL)).first_failure()?;
    let mut numbers: BTreeMap<String, u32> = BTreeMap::new();
    let cases = (0..POOL).map(|seed| {
        let outcome = relation.run_with(Settings::new().seed(seed).cases(1));
        let choices = outcome.reached().map(|(_, choice, _)| {
            let next = numbers.len() as u32;
            *numbers.entry(choice.to_owned()).or_insert(next)
        });
        Pooled { choices: choices.collect(), fails: outcome.first_failure().is_some() }
    });
    Some(Vec::from_iter(cases)).filter(|pool| pool.iter().any(|case| case.fails))
}

/// The trials go to the relations in turn.
fn measure(selection: fn() -> Selection<usize>, pools: &[Vec<Pooled>]) -> Estimate {
    let checks = pools.iter().map(|pool| {
        let check = Check::new(
            one_of(0..pool.len()),
            identity(),
            |case| pool[case].fails,
            Relation::new(|fails: &bool, _| !fails),
        );
        (0..pool[0].choices.len()).fold(check.select(selection()), |check, category| {
            check.category("", move |&case| pool[case].choices[category])
        })
    });
    let checks = Vec::from_iter(checks);
    let counts = (0..TRIALS).zip(checks.iter().cycle()).map(|(seed, check)| {
        check.run_with(Settings::new().seed(seed).cases(u64::MAX)).cases() as f64
    });
    Estimate::of(&Vec::from_iter(counts))
}
