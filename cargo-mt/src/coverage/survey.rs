//! Runs a relation, and reads what each of its cases executed.

use std::fs::File;
use std::io::{BufRead, BufReader};

use anyhow::Result;
use fixedbitset::FixedBitSet;
use serde::Deserialize;

use super::map::{Atlas, Counts};
use crate::job::Job;
use crate::outcome::{Outcome, Verdict};
use crate::registry::Relation;

/// A case that was neither skipped nor trivial.
#[derive(Deserialize)]
pub struct Sample<Call = Counts> {
    pub stage: Stage,
    pub verdict: Verdict,
    pub choices: String,
    /// The regions that each call of the function executed.
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Saved,
    Search,
    Shrinking,
    /// A failing case that is run again for its report: as found, and then as shrunk.
    Report,
}

impl Sample {
    /// The metamorphic slice: what the source and the follow-ups executed between them.
    pub fn slice(&self) -> FixedBitSet {
        self.calls.iter().flat_map(Counts::keys).copied().collect()
    }
}

/// `job` is one of the `relation`'s. `cases` replaces a budget that is not 0.
pub fn survey(
    atlas: &Atlas,
    relation: &Relation,
    job: Job<'_>,
    cases: Option<u64>,
    mut visit: impl FnMut(Sample),
) -> Result<Outcome> {
    let exit = job.task(cases.map_or("survey".into(), |cases| format!("survey {cases}"))).run()?;
    // A run that failed before its first case has no survey, and one that died may end in mid-line.
    if let Ok(file) = File::open(exit.folder.path().join("survey.jsonl")) {
        for line in BufReader::new(file).lines().map_while(Result::ok) {
            let Ok(Sample::<Vec<_>> { stage, verdict, choices, calls }) =
                serde_json::from_str(&line)
            else {
                break;
            };
            visit(Sample {
                stage,
                verdict,
                choices,
                calls: calls.iter().map(|counts| atlas.executed(relation, counts)).collect(),
            });
        }
    }
    Outcome::of(&relation.entry, &exit)
}
