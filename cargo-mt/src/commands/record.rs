//! `cargo mt record`

use std::fs;
use std::io::stderr;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};
use clap::Args;
use mt_protocol::fuzzing::Recorded;
use mt_protocol::{Task, file, variable};
use serde::Serialize;
use tempfile::TempDir;

use super::Answer;
use crate::binaries::{self, Binary};
use crate::callback::Wrapping;
use crate::flags::{self, Scope};
use crate::registry::{self, Id, Relation};
use crate::table::{count, table};
use crate::workspace::Workspace;
use crate::{interrupt, pool};

#[derive(Args)]
pub struct Record {
    #[command(flatten)]
    scope: Scope,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    id: &'a Id,
    recorded: u64,
    skipped: u64,
    outside_input: u64,
}

impl Record {
    pub fn answer(self) -> Result<Answer> {
        let (workspace, calls) =
            (Workspace::open(&self.scope)?, TempDir::with_prefix("cargo-mt-")?);
        let target = workspace.output_path("record");
        let binaries =
            binaries::build(&workspace, &target, &Wrapping::Record.variables_in(&target)?)?;
        binaries.iter().try_for_each(|binary| run_other_tests(binary, calls.path()))?;

        let mut relations = registry::runnable_in(&workspace, binaries)?;
        relations.retain(|relation| !relation.entry.should_fail);
        let counts =
            pool::map("Saving", flags::jobs(None), &relations, |it| save(it, calls.path()))?;
        let all = Vec::from_iter(relations.iter().zip(counts).map(|(relation, counts)| {
            let Recorded { saved, skipped, outside } = counts;
            Row { id: &relation.entry.id, recorded: saved, skipped, outside_input: outside }
        }));
        let rows = all.iter().map(|Row { id, recorded, skipped, outside_input }| {
            [
                registry::name(id, all.iter().map(|it| it.id)),
                recorded.to_string(),
                skipped.to_string(),
                outside_input.to_string(),
            ]
        });
        let total = count(all.iter().map(|it| it.recorded as usize).sum(), "source");
        let table = table(["test", ">recorded", ">skipped", ">outside `input`"], rows);
        Answer::new(
            format!("{table}\n{total} in metamorphic-cases/, those of earlier runs included"),
            &all,
        )
    }
}

/// A test that fails has still made calls that returned, so it gives only a warning.
fn run_other_tests(binary: &Binary, calls: &Path) -> Result<()> {
    let mut command = binary.invocation.command();
    command.args(["--skip", "_metamorphic::", "--quiet"]).env(variable::RECORDING, calls);
    command.env_remove(variable::TASK).stdin(Stdio::null()).stdout(stderr());
    let status =
        command.status().with_context(|| format!("cannot run the tests of {}", binary.flag()))?;
    interrupt::check()?;
    if !status.success() {
        eprintln!("warning: not all tests of {} passed", binary.flag());
    }
    Ok(())
}

fn save(relation: &Relation, calls: &Path) -> Result<Recorded> {
    // With one seed, a source gets the same draws each time, and so is saved once.
    let job = relation.job().set(variable::SEED, 0).set(variable::RECORDING, calls.display());
    let exit = job.task(Task::Record).run()?;
    let text = fs::read_to_string(exit.folder.path().join(file::RECORDED)).unwrap_or_default();
    Recorded::read(&text).with_context(|| {
        format!("cannot record for {}: {}", relation.entry.id.test, exit.describe())
    })
}
