//! `cargo mt record`

use std::fs;
use std::io::stderr;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};
use clap::Args;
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
struct Recorded<'a> {
    #[serde(flatten)]
    id: &'a Id,
    recorded: usize,
    /// The sources that lie outside `input`, or that `assume` turns down.
    left_out: usize,
}

impl Record {
    pub fn answer(self) -> Result<Answer> {
        let (workspace, calls) =
            (Workspace::open(&self.scope)?, TempDir::with_prefix("cargo-mt-")?);
        let target = workspace.output_path("record");
        let place = [("CARGO_BUILD_BUILD_DIR", target.clone().into())];
        let variables = [&Wrapping::Record.variables()?[..], &place].concat();
        let binaries = binaries::build(&workspace, &target, &variables)?;
        binaries.iter().try_for_each(|binary| run_other_tests(binary, calls.path()))?;

        let mut relations = registry::runnable_in(&workspace, binaries)?;
        relations.retain(|relation| !relation.entry.should_fail);
        let counts =
            pool::map("Saving", flags::jobs(None), &relations, |it| save(it, calls.path()))?;
        let all =
            Vec::from_iter(relations.iter().zip(counts).map(|(relation, (recorded, left_out))| {
                Recorded { id: &relation.entry.id, recorded, left_out }
            }));
        let rows = all.iter().map(|Recorded { id, recorded, left_out }| {
            [
                registry::name(id, all.iter().map(|it| it.id)),
                recorded.to_string(),
                left_out.to_string(),
            ]
        });
        let total = count(all.iter().map(|it| it.recorded).sum(), "source");
        let table = table(["test", ">recorded", ">left out"], rows);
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

fn save(relation: &Relation, calls: &Path) -> Result<(usize, usize)> {
    // With one seed, a source gets the same draws each time, and so is saved once.
    let job = relation.job().set(variable::SEED, 0).set(variable::RECORDING, calls.display());
    let exit = job.task(Task::Record).run()?;
    let text = fs::read_to_string(exit.folder.path().join(file::RECORDED)).unwrap_or_default();
    let mut numbers = text.split(' ').map(|number| number.parse().ok());
    let counts = numbers.next().flatten().zip(numbers.next().flatten());
    counts.with_context(|| {
        format!("cannot record for {}: {}", relation.entry.id.test, exit.describe())
    })
}
