//! `cargo mt run`

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use indicatif::ProgressBar;
use mt_protocol::{progress_line, variable};

use super::Answer;
use crate::campaign::{Campaign, Search};
use crate::completeness::unfinished_mark;
use crate::files::{remove, write};
use crate::flags::{Running, Scope, duration, read_variable};
use crate::outcome::Outcome;
use crate::registry::{self, Relation};
use crate::shard::Shard;
use crate::table::{count, table};
use crate::workspace::Workspace;
use crate::{binaries, interrupt, job, junit, pool, progress, results};

#[derive(Args)]
pub struct Run {
    /// Keep all cores busy for this long, such as 30s, 10m or 2h
    #[arg(long, value_parser = duration, conflicts_with = "cases")]
    time: Option<Duration>,

    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

/// Which share of the cases a run has, and where its results go.
#[derive(Args, Default)]
pub struct Records {
    /// Run stream i of n disjoint ones of the seed
    #[arg(long, value_name = "i/n", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Write JUnit XML to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the result files to this folder too
    #[arg(long, value_name = "DIR")]
    results: Option<PathBuf>,
    #[arg(skip)]
    mark: Option<PathBuf>,
}

impl Records {
    pub fn shard(&self) -> Result<Option<Shard>> {
        let inherited =
            read_variable(variable::SHARD).map(|text| Shard::parse(&text.to_string_lossy()));
        self.shard
            .map(Ok)
            .or(inherited)
            .transpose()
            .map_err(|fix| anyhow!("MT_SHARD is wrong; {fix}"))
    }

    /// To come before the build, so that no file of an earlier run can pass for this one's.
    pub fn begin(&mut self, scope: &Scope) -> Result<()> {
        let shard = self.shard()?;
        self.mark = self.folder().map(|folder| unfinished_mark(&folder, scope, shard));
        self.junit.iter().try_for_each(|file| remove(file))?;
        self.mark.iter().try_for_each(|mark| write(mark, ""))
    }

    fn folder(&self) -> Option<PathBuf> {
        self.results.clone().or(read_variable(variable::REPORT).map(PathBuf::from))
    }

    /// What adds an outcome to the latest results.
    pub fn keeper(
        &self,
        workspace: &Workspace,
        relations: &[Relation],
    ) -> Result<impl Fn(&Outcome) -> Result<()> + Sync + use<>> {
        results::note_binaries(workspace, relations)?;
        let folders = [Some(results::latest(workspace)), self.folder()];
        Ok(move |outcome: &Outcome| {
            folders.iter().flatten().try_for_each(|folder| results::keep(folder, outcome))
        })
    }

    pub fn answer(
        &self,
        text: String,
        (relations, ignored): (&[Relation], &[Relation]),
        outcomes: &[Outcome],
    ) -> Result<Answer> {
        if let Some(file) = &self.junit {
            write(file, junit::xml(relations, ignored, outcomes)?)?;
        }
        if outcomes.len() == relations.len() && !interrupt::is_raised() {
            self.mark.iter().try_for_each(|mark| remove(mark))?;
        }
        Ok(Answer::new(text, outcomes)?.failing_if(outcomes.iter().any(|outcome| !outcome.passed)))
    }
}

impl Run {
    pub fn plain(scope: Scope, running: Running) -> Self {
        Self { time: None, records: Records::default(), scope, running }
    }

    pub fn answer(mut self) -> Result<Answer> {
        self.records.begin(&self.scope)?;
        let workspace = Workspace::open(&self.scope)?;
        let binaries = binaries::build(&workspace, &workspace.target, &[])?;
        let (relations, ignored) = registry::runnable_and_ignored(&workspace, binaries)?;
        let shard = self.records.shard.map(|shard| format!(" --shard {shard}"));
        results::start_anew(
            &workspace,
            (self.running.settings() + &shard.unwrap_or_default()).trim(),
        )?;
        let outcomes = self.outcomes(&workspace, &relations)?;
        let text = [failures(&outcomes), summary(&outcomes), totals(&outcomes, relations.len())];
        self.records.answer(text.concat(), (&relations, &ignored), &outcomes)
    }

    /// Runs the relations and adds their results to the latest. After an interruption, some may have none.
    pub fn outcomes(&self, workspace: &Workspace, relations: &[Relation]) -> Result<Vec<Outcome>> {
        let (shard, keep) = (self.records.shard()?, self.records.keeper(workspace, relations)?);
        let finished = Mutex::new(BTreeMap::new());
        let keep = |outcome: &Outcome| {
            finished
                .lock()
                .expect("no worker panicked")
                .insert(outcome.id.clone(), outcome.clone());
            keep(outcome)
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

pub fn verdict_text(Outcome { verdict, passed, should_fail, .. }: &Outcome) -> String {
    match (passed, should_fail) {
        (true, true) => format!("{verdict}, as it should be"),
        (true, false) => verdict.to_string(),
        (false, true) => format!("{}, but should fail", verdict.to_string().to_uppercase()),
        (false, false) => verdict.to_string().to_uppercase(),
    }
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

pub fn totals(outcomes: &[Outcome], wanted: usize) -> String {
    let passed = outcomes.iter().filter(|outcome| outcome.passed).count();
    let unfinished = match wanted - outcomes.len() {
        0 => String::new(),
        unfinished => format!(", {unfinished} unfinished"),
    };
    format!(
        "\n{}: {passed} passed, {} failed{unfinished}",
        count(wanted, "relation"),
        outcomes.len() - passed
    )
}
