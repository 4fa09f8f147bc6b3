//! Runs a failing relation for cases to compare.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use mt_protocol::survey::Stage;
use mt_protocol::{Task, file, variable};

use crate::coverage::{CoverageMap, Sample, survey};
use crate::files::read_json;
use crate::job::{Exit, Job};
use crate::outcome::{Outcome, Verdict};
use crate::pool;
use crate::registry::Relation;
use crate::shard::Shard;

/// Of the cases of one search, only so many are kept. A failure comes again in its report.
const SAMPLES: usize = 2000;

/// Each run that hangs costs a time limit, so there are no more than these.
const HANGING_RUNS: u32 = 4;

/// After the first run, a case hangs once it has taken as long as that whole run, and this margin.
/// Of a run that itself waited for a hang, only this share counts.
const MARGIN: Duration = Duration::from_secs(1);
const SHARE_OF_A_HANG: f64 = 0.05;

pub struct Collector<'a> {
    pub coverage_map: &'a CoverageMap,
    pub variables: Vec<(String, String)>,
    pub jobs: usize,
}

/// What is known of one failure.
pub struct Cases {
    pub outcome: Outcome,
    /// The samples of each run. The first ended in `outcome`.
    pub runs: Vec<Vec<Sample>>,
    /// Cases that differ little from a shrunk one.
    pub neighbours: Vec<Sample>,
    /// Of the first shrunk case, as [`file::FREE_PARTS`] has them.
    pub free_parts: Vec<Vec<String>>,
}

impl Cases {
    pub fn fails(&self, sample: &Sample) -> bool {
        sample.verdict == self.outcome.verdict
    }

    /// The last form of each run's failure.
    pub fn shrunk(&self) -> impl Iterator<Item = &Sample> {
        self.runs
            .iter()
            .filter_map(|run| run.iter().rfind(|it| it.stage == Stage::Report && self.fails(it)))
    }

    /// The choices of those, each once.
    pub fn playable(&self) -> impl Iterator<Item = &str> {
        let mut seen = BTreeSet::new();
        let shrunk = self.shrunk().filter(|sample| !sample.has_stalled());
        shrunk.map(|sample| &*sample.choices).filter(move |choices| seen.insert(*choices))
    }
}

impl Collector<'_> {
    /// The run that `cargo test` would make.
    pub fn first_run(&self, relation: &Relation) -> Result<Cases> {
        let (exit, samples) =
            self.run(relation, relation.job().with(&self.variables), Task::Survey(None))?;
        let outcome = Outcome::of(&relation.entry, &exit)?;
        Ok(Cases { outcome, runs: vec![samples], neighbours: Vec::new(), free_parts: Vec::new() })
    }

    /// Adds runs that find failures of their own, up to `runs` in all, and the neighbours of each.
    pub fn add_runs(&self, relation: &Relation, cases: &mut Cases, runs: u32) -> Result<()> {
        let hangs = cases.outcome.verdict == Verdict::Timeout;
        let share = if hangs { SHARE_OF_A_HANG } else { 1.0 };
        let limit = share * cases.outcome.seconds + MARGIN.as_secs_f64();
        let job = |number: u32| {
            let job = relation.job().with(&self.variables).set(variable::TIMEOUT, limit);
            job.set(variable::SAVE, 0).set(variable::SHARD, Shard::WHOLE.part(number))
        };
        let numbers = Vec::from_iter(1..if hangs { runs.min(HANGING_RUNS) } else { runs });
        cases.runs.extend(pool::map("Slicing", self.jobs, &numbers, |&number| {
            Ok(self.run(relation, job(number), Task::Survey(None))?.1)
        })?);

        let shrunk = Vec::from_iter((0..).zip(cases.playable()));
        let varied = pool::map("Varying", self.jobs, &shrunk, |&(number, choices)| {
            let (exit, samples) = self.run(relation, job(number), Task::Vary(choices.into()))?;
            let parts = exit.folder.path().join(file::FREE_PARTS);
            Ok((samples, parts.exists().then(|| read_json(&parts)).transpose()?))
        })?;
        let (neighbours, parts): (Vec<_>, Vec<_>) = varied.into_iter().unzip();
        cases.neighbours.extend(neighbours.into_iter().flatten());
        cases.free_parts = parts.into_iter().next().flatten().unwrap_or_default();
        Ok(())
    }

    fn run(&self, relation: &Relation, job: Job<'_>, task: Task) -> Result<(Exit, Vec<Sample>)> {
        let mut samples = Vec::new();
        let exit = survey(self.coverage_map, relation, job, task, |sample| {
            let is_enough = samples.len() >= SAMPLES && sample.stage == Stage::Search;
            samples.extend((!is_enough).then_some(sample));
        })?;
        Ok((exit, samples))
    }
}
