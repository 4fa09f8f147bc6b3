//! `cargo mt run`

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use mt_protocol::{progress_line, variable};

use super::Answer;
use super::outcome_text::{failures, totals, verdict_text};
use super::result_flags::ResultFlags;
use crate::campaign::{Campaign, Search};
use crate::flags::{Running, Scope, duration};
use crate::outcome::Outcome;
use crate::registry::{self, Relation};
use crate::table::table;
use crate::workspace::Workspace;
use crate::{binaries, interrupt, job, pool, progress, results};

#[derive(Args)]
pub struct Run {
    /// Keep all cores busy for this long, such as 30s, 10m or 2h
    #[arg(long, value_parser = duration, conflicts_with = "cases")]
    time: Option<Duration>,

    #[command(flatten)]
    result_flags: ResultFlags,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

impl Run {
    pub fn plain(scope: Scope, running: Running) -> Self {
        Self { time: None, result_flags: ResultFlags::default(), scope, running }
    }

    pub fn answer(mut self) -> Result<Answer> {
        self.result_flags.begin(&self.scope)?;
        let workspace = Workspace::open(&self.scope)?;
        let binaries = binaries::build(&workspace, &workspace.target, &[])?;
        let (relations, ignored) = registry::runnable_and_ignored(&workspace, binaries)?;
        let shard = self.result_flags.shard.map(|shard| format!(" --shard {shard}"));
        results::start_anew(
            &workspace,
            (self.running.settings() + &shard.unwrap_or_default()).trim(),
        )?;
        let outcomes = self.outcomes(&workspace, &relations)?;
        let text = [failures(&outcomes), summary(&outcomes), totals(&outcomes, relations.len())];
        self.result_flags.answer(text.concat(), (&relations, &ignored), &outcomes)
    }

    /// Runs the relations and adds their results to the latest. After an interruption, some may have none.
    pub fn outcomes(&self, workspace: &Workspace, relations: &[Relation]) -> Result<Vec<Outcome>> {
        let (shard, writer) =
            (self.result_flags.shard()?, self.result_flags.writer(workspace, relations)?);
        let finished = Mutex::new(BTreeMap::new());
        let keep = |outcome: &Outcome| {
            finished
                .lock()
                .expect("no worker panicked")
                .insert(outcome.id.clone(), outcome.clone());
            writer.write(outcome)
        };

        let (mut variables, jobs) = (self.running.variables(), self.running.jobs());
        variables.extend(shard.map(|shard| (variable::SHARD.to_owned(), shard.to_string())));
        let ran = match self.time {
            Some(time) => {
                let campaign = Campaign {
                    search: Search::Plain,
                    relations,
                    variables: &variables,
                    shard,
                    jobs,
                    time: Some(time),
                    plateau: None,
                    fail_fast: false,
                };
                campaign.run(&keep).map(drop)
            }
            None => {
                let bar = progress::bar("Running", relations.len() as u64);
                pool::map_with(&bar, jobs, relations, |relation| {
                    keep(&run_once(relation, &variables, &bar)?)
                })
                .map(drop)
            }
        };
        if !interrupt::is_raised() {
            ran?;
        }
        Ok(finished.into_inner().expect("no worker panicked").into_values().collect())
    }
}

/// Passes on what a slow relation says of its progress: beside the bar, or else line by line.
fn run_once(
    relation: &Relation,
    variables: &[(String, String)],
    bar: &ProgressBar,
) -> Result<Outcome> {
    let (test, latest) = (&relation.entry.id.test, RefCell::new(None));
    let watch = |folder: &Path| {
        let Some(word) = job::progress(folder, test) else { return };
        if latest.replace(Some(word.clone())).as_ref() != Some(&word) && bar.is_hidden() {
            eprintln!("{}{word}", progress_line(test));
        }
        bar.set_message(format!("{test}: {word}"));
    };
    let exit = relation.job().with(variables).watch(&watch).run()?;
    bar.set_message("");
    Outcome::of(&relation.entry, &exit)
}

fn summary(outcomes: &[Outcome]) -> String {
    let rows = outcomes.iter().map(|outcome| {
        let Outcome { cases, skipped, trivial, seconds, .. } = outcome;
        let name = registry::name(&outcome.id, outcomes.iter().map(|outcome| &outcome.id));
        [
            name,
            verdict_text(outcome),
            cases.to_string(),
            skipped.to_string(),
            trivial.to_string(),
            format!("{seconds:.2}s"),
        ]
    });
    table(["test", "verdict", ">cases", ">skipped", ">trivial", ">time"], rows)
}
