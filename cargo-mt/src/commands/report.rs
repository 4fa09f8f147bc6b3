//! `cargo mt report`

use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanDuration;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::Answer;
use super::run::Run;
use crate::files::{read_json, write};
use crate::flags::{Running, Scope};
use crate::outcome::Outcome;
use crate::page::Page;
use crate::table::count;
use crate::workspace::Workspace;
use crate::{completeness, copy, interrupt, localisation, mutation, registry, results};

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
        let mut notes = Vec::new();
        let outcomes =
            if self.from.is_empty() { self.latest(&workspace, &mut notes)? } else { self.named()? };
        let gaps =
            completeness::gaps(&self.from, if self.from.is_empty() { &[] } else { &outcomes });
        let score = analysis(&workspace, mutation::FILE_NAME, "score", &mut notes);
        let explanations = analysis(&workspace, localisation::FILE_NAME, "explain", &mut notes);
        let mut page = Page::new(&outcomes, score, explanations.unwrap_or_default());
        (page.gaps, page.notes) = (gaps, notes);

        let path =
            path::absolute(self.output.unwrap_or_else(|| workspace.output_path("report.html")))?;
        write(&path, page.html()?)?;
        let errors = page.gaps.iter().map(|gap| format!("incomplete: {gap}\n"));
        let remarks = errors.chain(page.notes.iter().map(|note| format!("note: {note}\n")));
        let text = format!(
            "{}{}, {} failed: {}",
            String::from_iter(remarks),
            count(page.relations(), "relation"),
            page.failed,
            path.display()
        );
        Ok(Answer::new(text, json!({ "path": path }))?
            .failing_if(page.failed > 0 || !page.gaps.is_empty()))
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
    fn latest(&self, workspace: &Workspace, notes: &mut Vec<String>) -> Result<Vec<Outcome>> {
        let mut relations = registry::runnable(workspace)?;
        let mut outcomes = Vec::new();
        let (own, (settings, age)) =
            (self.running.settings(), results::origin(workspace).unwrap_or_default());
        let asks_for_others =
            !self.running.variables().is_empty() || !(own.is_empty() || own == settings);
        if !asks_for_others && results::are_current(workspace, &relations) {
            outcomes = results::read(&[results::latest(workspace)])?;
            let with = if settings.is_empty() { settings } else { format!(", with {settings}") };
            let age =
                if age.is_zero() { "some time".into() } else { HumanDuration(age).to_string() };
            notes.push(format!("results are from a run {age} ago{with}"));
        } else {
            results::start_anew(workspace, &own)?;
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

/// What `command` left in its file, with a note if the code has changed since. A file that cannot be
/// read is no reason to write no page.
fn analysis<T: DeserializeOwned>(
    workspace: &Workspace,
    file: &str,
    command: &str,
    notes: &mut Vec<String>,
) -> Option<T> {
    let file = workspace.output_path(file);
    let (analysis, written) = (read_json(&file).ok()?, file.metadata().ok()?.modified().ok()?);
    let changed = copy::entries(&workspace.root).flatten().find(|entry| {
        entry.path().extension().is_some_and(|it| it == "rs" || it == "toml" || it == "lock")
            && entry.metadata().is_ok_and(|it| it.modified().is_ok_and(|time| time > written))
    });
    notes.extend(changed.map(|entry| {
        let name = entry.path().strip_prefix(&workspace.root).unwrap_or(entry.path()).display();
        format!("what `cargo mt {command}` found is out of date, since {name} has changed")
    }));
    Some(analysis)
}
