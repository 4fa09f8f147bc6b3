//! Ranks lines by how much they go with failures: spectrum-based fault localisation, with
//! metamorphic slices in place of test cases (Xie, Wong, Chen and Xu, 2013).

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use mt_protocol::survey::Stage;
use serde::{Deserialize, Serialize};

use super::cases::Cases;
use crate::coverage::{CoverageMap, Line, Sample};
use crate::outcome::Verdict;

/// A line without operators, calls or literals has this share of its score. Each of those adds to
/// it, by less than the one before.
const PLAIN_LINE: f64 = 0.6;

/// A line of test code has this share.
const TEST_CODE: f64 = 0.5;

/// A stored file may lack the fields that have a default.
#[derive(Deserialize, Serialize)]
pub struct Suspect {
    #[serde(flatten)]
    pub code: Code,
    pub score: f64,
    /// Its place if it came last among the lines that nothing tells it from.
    pub rank: usize,
    pub failing: usize,
    pub holding: usize,
    /// The changes to it under which the relation holds.
    #[serde(default)]
    pub mends: Vec<String>,
    /// Whether the case panicked or hung there.
    #[serde(skip)]
    is_at_the_end: bool,
    /// Its score if only those cases counted that executed it more often in one call than in another.
    #[serde(skip)]
    uneven: f64,
}

#[derive(Deserialize, Serialize)]
pub struct Code {
    pub file: String,
    pub line: usize,
    pub text: String,
}

/// For each region, how many of a set of cases executed it.
#[derive(Default)]
pub struct Spectrum {
    pub cases: usize,
    executed: BTreeMap<usize, usize>,
    /// How many executed it more often in one call than in another.
    unevenly: BTreeMap<usize, usize>,
}

impl Code {
    pub fn at(coverage_map: &CoverageMap, line: &Line) -> Self {
        let text = coverage_map.text(line).trim().to_owned();
        Self { file: line.0.display().to_string(), line: line.1, text }
    }
}

impl Spectrum {
    pub fn failing(cases: &Cases) -> Self {
        Self::of(cases, |sample| cases.fails(sample))
    }

    /// What shrinking and varying try is so like the failure that it blurs the contrast. It is the
    /// last resort.
    pub fn holding(cases: &Cases) -> Self {
        let holds = |sample: &Sample| sample.verdict == Verdict::Held;
        match Self::of(cases, |sample| holds(sample) && sample.stage == Stage::Search) {
            Self { cases: 0, .. } => Self::of(cases, holds),
            searched => searched,
        }
    }

    fn of(cases: &Cases, is_wanted: impl Fn(&Sample) -> bool) -> Self {
        let (mut spectrum, mut seen) = (Self::default(), BTreeSet::new());
        let samples =
            cases.runs.iter().flatten().chain(&cases.neighbours).filter(|it| is_wanted(it));
        for sample in samples.filter(|it| it.has_stalled() || seen.insert(&it.choices)) {
            spectrum.cases += 1;
            for region in sample.slice().union(&sample.around) {
                let is_uneven =
                    sample.calls.windows(2).any(|it| it[0].get(&region) != it[1].get(&region));
                *spectrum.executed.entry(region).or_default() += 1;
                *spectrum.unevenly.entry(region).or_default() += usize::from(is_uneven);
            }
        }
        spectrum
    }
}

/// A line is as suspicious as the most suspicious region that touches it. `product` has the regions
/// that are no test code, and `ends` the lines in which the case panicked or hung.
pub fn rank(
    coverage_map: &CoverageMap,
    product: &FixedBitSet,
    [failing, holding]: [&Spectrum; 2],
    ends: &BTreeSet<Line>,
) -> Vec<Suspect> {
    let mut best = BTreeMap::<&Line, Suspect>::new();
    for (region, &failed) in &failing.executed {
        let [held, held_unevenly] = [&holding.executed, &holding.unevenly]
            .map(|counts| counts.get(region).copied().unwrap_or(0));
        let share = if product.contains(*region) { 1.0 } else { TEST_CODE };
        for line in
            coverage_map.lines(*region).iter().filter(|line| !coverage_map.is_signature(line))
        {
            let suspect = Suspect {
                code: Code::at(coverage_map, line),
                score: share
                    * weight(coverage_map.operations(line))
                    * ochiai(failed, held, failing.cases),
                rank: 0,
                failing: failed,
                holding: held,
                mends: Vec::new(),
                is_at_the_end: ends.contains(line),
                uneven: ochiai(failing.unevenly[region], held_unevenly, failing.cases),
            };
            if best.get(line).is_none_or(|known| known.key() < suspect.key()) {
                best.insert(line, suspect);
            }
        }
    }
    let mut suspects = Vec::from_iter(best.into_values());
    order(&mut suspects);
    suspects
}

/// Puts the most suspicious first, and gives each its rank.
pub fn order(suspects: &mut [Suspect]) {
    suspects.sort_by(|a, b| b.key().partial_cmp(&a.key()).expect("no score is NaN"));
    let mut rank = 0;
    for tied in suspects.chunk_by_mut(|a, b| a.key() == b.key()) {
        rank += tied.len();
        tied.iter_mut().for_each(|suspect| suspect.rank = rank);
    }
}

impl Suspect {
    fn key(&self) -> (bool, bool, f64, f64) {
        (self.is_at_the_end, !self.mends.is_empty(), self.score, self.uneven)
    }
}

/// For code that `failed` of `all_failed` failing slices executed, and `held` of the others.
fn ochiai(failed: usize, held: usize, all_failed: usize) -> f64 {
    failed as f64 / (all_failed as f64 * (failed + held).max(1) as f64).sqrt()
}

/// The lines of one block run together, and only their text can tell them apart.
fn weight(operations: usize) -> f64 {
    (PLAIN_LINE * (1.0 + operations as f64).powf(0.2)).min(1.0)
}
