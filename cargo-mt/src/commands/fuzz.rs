//! `cargo mt fuzz`

use std::fs;
use std::num::NonZeroUsize;
use std::path::{self, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use mt_protocol::variable;

use super::Answer;
use super::outcome_text::{failures, totals, verdict_text};
use super::result_flags::ResultFlags;
use crate::campaign::{Campaign, RelationProgress, Search};
use crate::flags::{Running, Scope, duration, read_variable, whole_number};
use crate::outcome::Outcome;
use crate::table::table;
use crate::workspace::Workspace;
use crate::{fuzzing, registry, results};

/// For a campaign that is given no end.
const PLATEAU: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct Fuzz {
    /// Keep all cores busy for this long, such as 30s, 10m or 2h
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// End once nothing new was reached for this long [default without --time: 1m]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    plateau: Option<Duration>,
    /// End after the first failure
    #[arg(long)]
    fail_fast: bool,
    /// The folder of the corpus [default: target/mt/corpus]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// The seed
    #[arg(long, value_name = "N", value_parser = whole_number)]
    seed: Option<u64>,
    /// How many tests run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    result_flags: ResultFlags,
    #[command(flatten)]
    scope: Scope,
}

impl Fuzz {
    pub fn answer(mut self) -> Result<Answer> {
        self.result_flags.begin(&self.scope)?;
        let mut workspace = Workspace::open(&self.scope)?;
        let binaries = fuzzing::build(&mut workspace)?;
        let (relations, ignored) = registry::runnable_and_ignored(&workspace, binaries)?;
        results::start_anew(&workspace, "`cargo mt fuzz`")?;
        let writer = self.result_flags.writer(&workspace, &relations)?;

        let corpus = path::absolute(self.corpus.unwrap_or(workspace.output_path("corpus")))?;
        fs::create_dir_all(&corpus)
            .with_context(|| format!("cannot make the folder {}", corpus.display()))?;
        let corpus =
            corpus.to_str().context("the path of the corpus is not Unicode; name another")?;
        let running = Running { cases: None, seed: self.seed, select: None, jobs: self.jobs };
        let mut variables = running.variables();
        variables.push((variable::CORPUS.into(), corpus.into()));
        // A plain run saves nothing in CI, but what a campaign found would be hard to find again.
        if read_variable(variable::SAVE).is_none() {
            variables.push((variable::SAVE.into(), "1".into()));
        }
        let campaign = Campaign {
            search: Search::Guided,
            relations: &relations,
            variables: &variables,
            shard: self.result_flags.shard()?,
            jobs: running.jobs(),
            time: self.time,
            plateau: self.plateau.or(self.time.is_none().then_some(PLATEAU)),
            fail_fast: self.fail_fast,
        };
        let relations_progress = campaign.run(&|outcome| writer.write(outcome))?;

        let outcomes = Vec::from_iter(
            relations_progress.iter().filter_map(|progress| progress.outcome.clone()),
        );
        let text = [
            failures(&outcomes),
            summary(&relations_progress, &outcomes),
            totals(&outcomes, relations.len()),
        ];
        self.result_flags.answer(text.concat(), (&relations, &ignored), &outcomes)
    }
}

fn summary(relations_progress: &[RelationProgress], outcomes: &[Outcome]) -> String {
    let row = |progress: &RelationProgress| {
        let outcome = progress.outcome.as_ref()?;
        Some([
            registry::name(&outcome.id, outcomes.iter().map(|outcome| &outcome.id)),
            verdict_text(outcome),
            outcome.cases.to_string(),
            progress.features.to_string(),
            progress.corpus.to_string(),
            format!("{:.1}s", outcome.seconds),
        ])
    };
    let columns = ["test", "verdict", ">cases", ">features", ">corpus", ">time of all jobs"];
    table(columns, relations_progress.iter().filter_map(row))
}
