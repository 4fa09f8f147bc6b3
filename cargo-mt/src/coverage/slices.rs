//! Ranks lines by how much they go with violations: spectrum-based fault localisation, with
//! metamorphic slices in place of test cases (Xie, Wong, Chen and Xu, 2013).

use std::collections::BTreeMap;

use mt_protocol::survey::Stage;
use serde::{Deserialize, Serialize};

use super::map::{CoverageMap, Line};
use super::survey::Sample;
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
    /// Its place if it came last among the lines that nothing tells it from.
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
    pub fn new(coverage_map: &CoverageMap, outcome: &Outcome, runs: &[Vec<Sample>]) -> Self {
        let fails = |sample: &&Sample| sample.verdict == outcome.verdict;
        let distinct = |wanted: &dyn Fn(&&Sample) -> bool| {
            let samples =
                runs.iter().flatten().filter(wanted).map(|sample| (&sample.choices, sample));
            Spectrum::of(BTreeMap::from_iter(samples).into_values())
        };
        let failing = distinct(&fails);
        // What shrinking tries is so like the failure that it blurs the contrast. It is the last resort.
        let mut holding =
            distinct(&|sample| sample.verdict == Verdict::Held && sample.stage == Stage::Search);
        if holding.cases == 0 {
            holding = distinct(&|sample| sample.verdict == Verdict::Held);
        }
        let shrunk = runs[0].iter().filter(|sample| sample.stage == Stage::Report).rfind(fails);
        Self {
            id: outcome.id.clone(),
            failing: failing.cases,
            holding: holding.cases,
            lines: rank(coverage_map, &failing, &holding),
            differences: shrunk
                .map_or(Vec::new(), |shrunk| differences(coverage_map, outcome, shrunk)),
            report: outcome.report.clone(),
        }
    }
}

/// For each region, how many of a set of cases executed it.
#[derive(Default)]
struct Spectrum {
    cases: usize,
    executed: BTreeMap<usize, usize>,
    /// How many executed it more often in one call than in another.
    unevenly: BTreeMap<usize, usize>,
}

impl Spectrum {
    fn of<'a>(samples: impl Iterator<Item = &'a Sample>) -> Self {
        let mut spectrum = Self::default();
        for sample in samples {
            spectrum.cases += 1;
            for region in sample.slice().ones() {
                let is_uneven = sample
                    .calls
                    .iter()
                    .any(|call| call.get(&region) != sample.calls[0].get(&region));
                *spectrum.executed.entry(region).or_default() += 1;
                *spectrum.unevenly.entry(region).or_default() += usize::from(is_uneven);
            }
        }
        spectrum
    }
}

/// A line is as suspicious as the most suspicious region that touches it. Among equals, one comes
/// first whose uneven execution goes with failure.
fn rank(coverage_map: &CoverageMap, failing: &Spectrum, holding: &Spectrum) -> Vec<Suspect> {
    let mut best: BTreeMap<&Line, ((f64, f64), Suspect)> = BTreeMap::new();
    for (region, &failed) in &failing.executed {
        let [held, held_unevenly] = [&holding.executed, &holding.unevenly]
            .map(|counts| counts.get(region).copied().unwrap_or(0));
        let score = ochiai(failed, held, failing.cases);
        let key = (score, ochiai(failing.unevenly[region], held_unevenly, failing.cases));
        for line in
            coverage_map.lines(*region).iter().filter(|line| !coverage_map.is_signature(line))
        {
            if best.get(line).is_none_or(|(known, _)| *known < key) {
                best.insert(
                    line,
                    (
                        key,
                        Suspect {
                            code: code(coverage_map, line),
                            score,
                            rank: 0,
                            failing: failed,
                            holding: held,
                        },
                    ),
                );
            }
        }
    }
    let mut suspects = Vec::from_iter(best.into_values());
    suspects.sort_by(|(a, _), (b, _)| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
    let mut rank = 0;
    for tied in suspects.chunk_by_mut(|(a, _), (b, _)| a == b) {
        rank += tied.len();
        tied.iter_mut().for_each(|(_, suspect)| suspect.rank = rank);
    }
    suspects.into_iter().map(|(_, suspect)| suspect).collect()
}

/// For code that `failed` of `all_failed` failing slices executed, and `held` of the others.
fn ochiai(failed: usize, held: usize, all_failed: usize) -> f64 {
    failed as f64 / (all_failed as f64 * (failed + held).max(1) as f64).sqrt()
}

fn differences(coverage_map: &CoverageMap, outcome: &Outcome, shrunk: &Sample) -> Vec<Difference> {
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
        lines: coverage_map
            .lines_of(
                &executed.keys().copied().filter(|region| !other.contains_key(region)).collect(),
            )
            .into_iter()
            .map(|line| code(coverage_map, line))
            .collect(),
    });
    differences.filter(|difference| !difference.lines.is_empty()).collect()
}

fn code(coverage_map: &CoverageMap, line: &Line) -> Code {
    Code {
        file: line.0.display().to_string(),
        line: line.1,
        text: coverage_map.text(line).trim().to_owned(),
    }
}
