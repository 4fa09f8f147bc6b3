//! Ranks lines by how much they go with violations: spectrum-based fault localisation, with
//! metamorphic slices in place of test cases (Xie, Wong, Chen and Xu, 2013).

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::map::{Atlas, Line};
use super::survey::{Sample, Stage};
use crate::outcome::{Outcome, Verdict};
use crate::registry::Id;

#[derive(Deserialize, Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    pub id: Id,
    /// How many slices failed, and how many held.
    pub failing: usize,
    pub holding: usize,
    /// Each line that a failing case executed, most suspicious first.
    pub lines: Vec<Suspect>,
    pub differences: Vec<Difference>,
    pub report: String,
}

#[derive(Deserialize, Serialize)]
pub struct Suspect {
    #[serde(flatten)]
    pub code: Code,
    pub score: f64,
    /// Its place if it came last among the lines with its score.
    pub rank: usize,
    pub failing: usize,
    pub holding: usize,
}

/// The lines that, in the shrunk case, one call executed more of than another.
#[derive(Deserialize, Serialize)]
pub struct Difference {
    pub only: String,
    pub not: String,
    pub lines: Vec<Code>,
}

#[derive(Deserialize, Serialize)]
pub struct Code {
    pub file: String,
    pub line: usize,
    pub text: String,
}

impl Explanation {
    /// `runs` have the samples of each run. The first ended in `outcome`, a failure.
    pub fn new(atlas: &Atlas, outcome: &Outcome, runs: &[Vec<Sample>]) -> Self {
        let fails = |sample: &&Sample| sample.verdict == outcome.verdict;
        let slices = |samples: Vec<&Sample>| -> Vec<FixedBitSet> {
            BTreeMap::from_iter(samples.into_iter().map(|sample| (&sample.choices, sample)))
                .into_values()
                .map(Sample::slice)
                .collect()
        };
        let all = || runs.iter().flatten();
        let mode = std::env::var("MODE").unwrap_or_default();
        let mut failing = slices(all().filter(fails).collect());
        let mut holding = slices(all().filter(|sample| sample.verdict == Verdict::Held).collect());
        if mode.contains('s') {
            failing = slices(runs.iter().filter_map(|run| run.iter().rfind(fails)).collect());
        }
        if mode.contains('h') {
            holding = slices(
                all()
                    .filter(|sample| {
                        sample.verdict == Verdict::Held && sample.stage == Stage::Search
                    })
                    .collect(),
            );
        }
        if mode.contains('d') {
            for v in [&mut failing, &mut holding] {
                v.sort();
                v.dedup();
            }
        }
        let shrunk = runs[0].iter().filter(|sample| sample.stage == Stage::Report).rfind(fails);
        Self {
            id: outcome.id.clone(),
            failing: failing.len(),
            holding: holding.len(),
            lines: rank(atlas, &failing, &holding),
            differences: shrunk.map_or(Vec::new(), |shrunk| differences(atlas, outcome, shrunk)),
            report: outcome.report.clone(),
        }
    }
}

/// A line is as suspicious as the most suspicious region that touches it.
fn rank(atlas: &Atlas, failing: &[FixedBitSet], holding: &[FixedBitSet]) -> Vec<Suspect> {
    let mut best: BTreeMap<&Line, Suspect> = BTreeMap::new();
    for region in BTreeSet::from_iter(failing.iter().flat_map(FixedBitSet::ones)) {
        let [failed, held] = [failing, holding]
            .map(|slices| slices.iter().filter(|slice| slice.contains(region)).count());
        let score = ochiai(failed, held, failing.len());
        for line in atlas.lines(region) {
            if best.get(line).is_none_or(|known| known.score < score) {
                best.insert(
                    line,
                    Suspect {
                        code: code(atlas, line),
                        score,
                        rank: 0,
                        failing: failed,
                        holding: held,
                    },
                );
            }
        }
    }
    let mut suspects: Vec<Suspect> = best.into_values().collect();
    suspects.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut rank = 0;
    for tied in suspects.chunk_by_mut(|a, b| a.score == b.score) {
        rank += tied.len();
        tied.iter_mut().for_each(|suspect| suspect.rank = rank);
    }
    suspects
}

/// For code that `failed` of `all_failed` failing slices executed, and `held` of the others.
fn ochiai(failed: usize, held: usize, all_failed: usize) -> f64 {
    failed as f64 / (all_failed as f64 * (failed + held) as f64).sqrt()
}

fn differences(atlas: &Atlas, outcome: &Outcome, shrunk: &Sample) -> Vec<Difference> {
    let names: Vec<&str> = outcome.calls.iter().flatten().map(|call| call.name.as_str()).collect();
    // A chain calls the function twice for each step, and its last step is the one that failed.
    let skipped = if names.len() == shrunk.calls.len() { 0 } else { names.len().saturating_sub(2) };
    let calls: Vec<_> =
        names[skipped..].iter().rev().zip(shrunk.calls.iter().rev()).rev().collect();
    let Some((source, others)) = calls.split_first() else { return Vec::new() };

    let pairs = others.iter().flat_map(|other| [(source, other), (other, source)]);
    let differences = pairs.map(|((only, executed), (not, other))| Difference {
        only: (**only).to_owned(),
        not: (**not).to_owned(),
        lines: atlas
            .lines_of(&executed.difference(other).collect())
            .into_iter()
            .map(|line| code(atlas, line))
            .collect(),
    });
    differences.filter(|difference| !difference.lines.is_empty()).collect()
}

fn code(atlas: &Atlas, line: &Line) -> Code {
    Code {
        file: line.0.display().to_string(),
        line: line.1,
        text: atlas.text(line).trim().to_owned(),
    }
}
