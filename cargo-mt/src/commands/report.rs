//! `cargo mt report`

use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::Answer;
use super::run::Run;
use crate::files::{read_json, write};
use crate::flags::{Running, Scope};
use crate::outcome::Outcome;
use crate::page::Page;
use crate::table::count;
use crate::workspace::Workspace;
use crate::{coverage, interrupt, mutation, registry, results};

#[derive(Args)]
pub struct Report {
    /// Read the result files of this folder, and not those of the latest run. Repeat it to merge shards
    #[arg(long, value_name = "DIR")]
    from: Vec<PathBuf>,
    /// The page to write [default: target/mt/report.html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

impl Report {
    pub fn answer(self) -> Result<Answer> {
        let workspace = Workspace::open(&self.scope)?;
        let outcomes = if self.from.is_empty() { self.latest(&workspace)? } else { self.named()? };
        // What another release left there is no reason to write no page.
        let score = read_json(&workspace.output_path(mutation::FILE_NAME)).ok();
        let explanations =
            read_json(&workspace.output_path(coverage::FILE_NAME)).unwrap_or_default();
        let page = Page::new(&outcomes, score, explanations);

        let path =
            path::absolute(self.output.unwrap_or_else(|| workspace.output_path("report.html")))?;
        write(&path, page.html()?)?;
        let text = format!(
            "{}, {} failed: {}",
            count(page.relations(), "relation"),
            page.failed,
            path.display()
        );
        Ok(Answer::new(text, json!({ "path": path }))?.failing_if(page.failed > 0))
    }

    fn named(&self) -> Result<Vec<Outcome>> {
        let mut outcomes = results::read(&self.from)?;
        outcomes.retain(|outcome| self.scope.matches(&outcome.id.test));
        ensure!(
            !outcomes.is_empty(),
            "no result files there match; `cargo mt run --results DIR` writes them"
        );
        Ok(outcomes)
    }

    /// The latest results, unless the build or the settings differ. Relations without one are run first.
    fn latest(&self, workspace: &Workspace) -> Result<Vec<Outcome>> {
        let mut relations = registry::runnable(workspace)?;
        let mut outcomes = Vec::new();
        if self.running.variables().is_empty() && results::are_current(workspace, &relations) {
            outcomes = results::read(&[results::latest(workspace)])?;
        } else {
            results::start_anew(workspace)?;
        }
        outcomes.retain(|outcome| relations.iter().any(|relation| relation.entry.id == outcome.id));
        relations.retain(|relation| outcomes.iter().all(|outcome| outcome.id != relation.entry.id));
        outcomes.extend(
            Run::plain(self.scope.clone(), self.running.clone()).outcomes(workspace, &relations)?,
        );
        interrupt::check()?;
        outcomes.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(outcomes)
    }
}
