//! Compares the rates of functions that have relations of the same names.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::outcome::Outcome;

#[derive(Serialize)]
pub struct Ranking {
    relations: Vec<String>,
    /// The best first.
    functions: Vec<Function>,
}

/// Its figures are violations per 100 follow-ups.
#[derive(Serialize)]
struct Function {
    name: String,
    each: Vec<f64>,
    overall: f64,
}

/// The violated follow-ups and all, by the name of the relation.
type Counts<'a> = BTreeMap<&'a str, (u64, u64)>;

/// One for each set of relations that several functions of a target have in common.
pub fn rankings(outcomes: &[Outcome]) -> Vec<Ranking> {
    let mut functions = BTreeMap::<_, Counts<'_>>::new();
    for Outcome { id, rate, violations, .. } in outcomes {
        let (Some(rate), Some((module, relation))) = (rate, id.test.rsplit_once("::")) else {
            continue;
        };
        // A property has no follow-up, so its cases stand for them.
        let (violated, all) = match rate.follow_ups {
            0 => (*violations, rate.cases.unwrap_or(0)),
            all => (rate.violated_follow_ups, all),
        };
        if all > 0 {
            let function = ((&id.package, &id.target), module.trim_end_matches("_metamorphic"));
            let counts = functions.entry(function).or_default().entry(relation).or_default();
            *counts = (counts.0 + violated, counts.1 + all);
        }
    }
    let mut holders = BTreeMap::<_, Vec<_>>::new();
    for ((target, name), counts) in &functions {
        for relation in counts.keys() {
            holders.entry((target, *relation)).or_default().push(*name);
        }
    }
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    for ((target, relation), names) in holders.into_iter().filter(|(_, names)| names.len() > 1) {
        groups.entry((*target, names)).or_default().insert(relation);
    }
    let ranking = |((target, names), relations): ((_, Vec<&str>), BTreeSet<&str>)| {
        let function = |name| Function::new(name, &functions[&(target, name)], &relations);
        let mut functions = Vec::from_iter(names.into_iter().map(function));
        functions.sort_by(|a, b| a.overall.total_cmp(&b.overall));
        Ranking { relations: relations.into_iter().map(String::from).collect(), functions }
    };
    groups.into_iter().map(ranking).collect()
}

impl Function {
    fn new(name: &str, counts: &Counts<'_>, relations: &BTreeSet<&str>) -> Self {
        let per_hundred = |(violated, all): (u64, u64)| 100.0 * violated as f64 / all as f64;
        let counts = relations.iter().map(|relation| counts[relation]);
        let total = counts.clone().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        Self {
            name: name.into(),
            each: counts.map(per_hundred).collect(),
            overall: per_hundred(total),
        }
    }
}
