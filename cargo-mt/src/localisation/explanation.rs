//! All that `explain` says of one failure.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};
use similar::{DiffTag, TextDiff};

use super::cases::Cases;
use super::ranking::{Code, Spectrum, Suspect, rank};
use crate::coverage::{CoverageMap, Sample};
use crate::outcome::{Outcome, Verdict};
use crate::registry::Id;

/// So many failing cases are kept, to try mutants on.
const PLAYED: usize = 4;

/// In a longer source, no parts are marked.
const LONGEST_SOURCE: usize = 1000;

/// A stored file may lack the fields that have a default.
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
    /// Of a case that hangs, the lines that it goes on running.
    #[serde(default)]
    pub running: Option<Vec<Code>>,
    #[serde(default)]
    pub free: Option<FreeParts>,
    /// Whether the shrunk case has several calls, which all execute the same code.
    #[serde(skip)]
    pub(super) has_calls_alike: bool,
    /// The choices of some failing cases.
    #[serde(skip)]
    pub(super) played: Vec<String>,
    /// That of the run which failed.
    #[serde(skip)]
    pub(super) seed: Option<String>,
}

/// The lines that, in the shrunk case, one call executed more of than another.
#[derive(Deserialize, Serialize)]
pub struct Difference {
    pub only: String,
    pub not: String,
    pub lines: Vec<Code>,
}

/// What in the shrunk source can vary while the case still fails.
#[derive(Deserialize, Serialize)]
pub struct FreeParts {
    pub source: String,
    /// Has `^` for each character of the source that can, and else a space.
    pub marks: String,
}

impl Explanation {
    /// `product` has the regions that are no test code.
    pub fn new(coverage_map: &CoverageMap, product: &FixedBitSet, cases: &Cases) -> Self {
        let (outcome, shrunk) = (&cases.outcome, cases.shrunk().next());
        let [failing, holding] = [Spectrum::failing(cases), Spectrum::holding(cases)];
        // A region without a counter of its own is a difference, which is off by one in mid-loop.
        let running = shrunk.iter().flat_map(|it| &it.running).filter(|(_, count)| **count > 1);
        let mut running = coverage_map.lines_of(&running.map(|(&region, _)| region).collect());
        running.retain(|line| !coverage_map.is_signature(line));
        let panicked = outcome.panic().and_then(|it| Some((it.file?.into(), it.line?)));
        let ends = BTreeSet::from_iter(running.iter().copied().cloned().chain(panicked));
        let running = running.iter().map(|line| Code::at(coverage_map, line));
        Self {
            id: outcome.id.clone(),
            failing: failing.cases,
            holding: holding.cases,
            lines: rank(coverage_map, product, [&failing, &holding], &ends),
            differences: shrunk
                .map_or(Vec::new(), |shrunk| differences(coverage_map, outcome, shrunk)),
            report: outcome.report.clone(),
            running: (outcome.verdict == Verdict::Timeout).then(|| running.collect()),
            free: cases
                .free_parts
                .split_first()
                .and_then(|(own, parts)| FreeParts::of(own.first()?, parts)),
            has_calls_alike: shrunk.is_some_and(|Sample { calls, .. }| {
                calls.len() > 1 && calls.iter().all(|call| call.keys().eq(calls[0].keys()))
            }),
            seed: outcome.seed.clone(),
            played: cases.playable().take(PLAYED).map(str::to_owned).collect(),
        }
    }
}

impl FreeParts {
    /// Each of the `parts` has sources that differ from this one in that part.
    fn of(source: &str, parts: &[Vec<String>]) -> Option<Self> {
        let length = Some(source.chars().count()).filter(|&length| length <= LONGEST_SOURCE)?;
        let mut is_free = vec![false; length];
        for others in parts {
            let others = others.iter().filter(|other| other.len() <= 4 * LONGEST_SOURCE);
            let edits = others
                .flat_map(|other| TextDiff::from_chars(source, other.as_str()).ops().to_vec());
            let edits =
                edits.filter(|edit| edit.tag() != DiffTag::Equal).map(|edit| edit.old_range());
            let (added, changed): (Vec<_>, Vec<_>) = edits.partition(|range| range.is_empty());
            // An empty list or text can only grow, and then its brackets stand for it.
            let around = added
                .iter()
                .filter(|_| changed.is_empty())
                .map(|it| it.start.saturating_sub(1)..length.min(it.end + 1));
            around.chain(changed.iter().cloned()).for_each(|range| is_free[range].fill(true));
        }
        let marks =
            String::from_iter(is_free.iter().map(|&is_free| if is_free { '^' } else { ' ' }));
        is_free
            .contains(&true)
            .then(|| Self { source: source.into(), marks: marks.trim_end().into() })
    }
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
            .map(|line| Code::at(coverage_map, line))
            .collect(),
    });
    differences.filter(|difference| !difference.lines.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_changes_is_marked_and_so_are_the_brackets_of_what_only_grows() {
        let marks = |source, parts: &[&[&str]]| {
            let parts =
                Vec::from_iter(parts.iter().map(|it| it.iter().map(|&it| it.into()).collect()));
            FreeParts::of(source, &parts).map(|free| free.marks)
        };
        let parts: [&[_]; 2] = [&["('é', 17, 0, [])", "('é', 10, 0, [])"], &["('é', 0, 0, [4])"]];
        assert_eq!(marks("('é', 0, 0, [])", &parts).unwrap(), "      ^     ^^");
        assert_eq!(marks("(1, 2)", &[&["(1, 2)"]]), None);
    }
}
