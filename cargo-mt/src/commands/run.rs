//! `cargo mt run`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use mt_protocol::variable;

use super::Answer;
use crate::campaign::Campaign;
use crate::files::write;
use crate::flags::{Running, Scope, duration, read_variable};
use crate::outcome::Outcome;
use crate::registry::{self, Relation};
use crate::shard::Shard;
use crate::table::{count, table};
use crate::workspace::Workspace;
use crate::{interrupt, junit, pool, results};

#[derive(Args)]
pub struct Run {
    /// Keep all cores busy for this long, such as 30s, 10m or 2h
    #[arg(long, value_parser = duration, conflicts_with = "cases")]
    time: Option<Duration>,
    /// Run stream i of n disjoint ones of the seed
    #[arg(long, value_name = "i/n", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Write JUnit XML to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the result files to this folder too
    #[arg(long, value_name = "DIR")]
    results: Option<PathBuf>,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

impl Run {
    pub fn plain(scope: Scope, running: Running) -> Self {
        Self { time: None, shard: None, junit: None, results: None, scope, running }
    }

    pub fn answer(self) -> Result<Answer> {
        let workspace = Workspace::open(&self.scope)?;
        let relations = registry::runnable(&workspace)?;
        results::start_anew(&workspace)?;
        let outcomes = self.outcomes(&workspace, &relations)?;
        if let Some(file) = &self.junit {
            write(
                file,
                junit::xml(relations.iter().map(|relation| &relation.entry.id), &outcomes)?,
            )?;
        }
        let text = failures(&outcomes) + &summary(&outcomes, relations.len());
        Ok(Answer::new(text, &outcomes)?.failing_if(outcomes.iter().any(|outcome| !outcome.passed)))
    }

    /// Runs the relations and adds their results to the latest. After an interruption, some may have none.
    pub fn outcomes(&self, workspace: &Workspace, relations: &[Relation]) -> Result<Vec<Outcome>> {
        let latest = results::latest(workspace);
        results::note_binaries(workspace, relations)?;
        let named = self.results.clone().or(read_variable(variable::REPORT).map(PathBuf::from));
        let inherited =
            read_variable(variable::SHARD).map(|text| Shard::parse(&text.to_string_lossy()));
        let shard = self
            .shard
            .map(Ok)
            .or(inherited)
            .transpose()
            .map_err(|fix| anyhow!("MT_SHARD is wrong; {fix}"))?;
        let folders: Vec<&Path> = [latest.as_path()].into_iter().chain(named.as_deref()).collect();
        let finished = Mutex::new(BTreeMap::new());
        let keep = |outcome: &Outcome| {
            finished
                .lock()
                .expect("no worker panicked")
                .insert(outcome.id.clone(), outcome.clone());
            folders.iter().try_for_each(|folder| results::keep(folder, outcome))
        };

        let (mut variables, jobs) = (self.running.variables(), self.running.jobs());
        variables.extend(shard.map(|shard| (variable::SHARD.to_owned(), shard.to_string())));
        let ran = match self.time {
            Some(time) => {
                Campaign { relations, variables: &variables, shard, jobs, time }.run(&keep)
            }
            None => pool::map("Running", jobs, relations, |relation| {
                keep(&Outcome::of(&relation.entry, &relation.job().with(&variables).run()?)?)
            })
            .map(drop),
        };
        if !interrupt::is_raised() {
            ran?;
        }
        Ok(finished.into_inner().expect("no worker panicked").into_values().collect())
    }
}

/// The report of each test that failed, and all warnings.
pub fn failures(outcomes: &[Outcome]) -> String {
    let reports = outcomes
        .iter()
        .filter(|outcome| !outcome.passed)
        .map(|outcome| format!("{}\n\n", outcome.report));
    let warnings = outcomes.iter().flat_map(|outcome| {
        outcome
            .warnings
            .iter()
            .map(|warning| format!("warning: {}: {warning}\n\n", outcome.id.test))
    });
    reports.chain(warnings).collect()
}

fn summary(outcomes: &[Outcome], wanted: usize) -> String {
    let rows = outcomes.iter().map(|outcome| {
        let Outcome { verdict, cases, skipped, trivial, seconds, .. } = outcome;
        let verdict = match (outcome.passed, outcome.should_fail) {
            (true, true) => format!("{verdict}, as it should be"),
            (true, false) => verdict.to_string(),
            (false, true) => format!("{}, but should fail", verdict.to_string().to_uppercase()),
            (false, false) => verdict.to_string().to_uppercase(),
        };
        let name = registry::name(&outcome.id, outcomes.iter().map(|outcome| &outcome.id));
        [
            name,
            verdict,
            cases.to_string(),
            skipped.to_string(),
            trivial.to_string(),
            format!("{seconds:.2}s"),
        ]
    });
    let table = table(["test", "verdict", ">cases", ">skipped", ">trivial", ">time"], rows);
    let passed = outcomes.iter().filter(|outcome| outcome.passed).count();
    let unfinished = match wanted - outcomes.len() {
        0 => String::new(),
        unfinished => format!(", {unfinished} unfinished"),
    };
    format!(
        "{table}\n{}: {passed} passed, {} failed{unfinished}",
        count(wanted, "relation"),
        outcomes.len() - passed
    )
}
