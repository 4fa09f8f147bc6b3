//! Runs the tests marked `suggest`, and reads what they found.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, ensure};
use mt_protocol::label::Kind;
use mt_protocol::{Format, Task, file};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::binaries::{self, Invocation};
use crate::files::read_versioned;
use crate::flags::Running;
use crate::job::Job;
use crate::pool;
use crate::workspace::Workspace;

/// What one test found, as `mt-core` writes it.
#[derive(Default, Deserialize, Serialize)]
pub struct Found {
    pub function: String,
    /// Those of the `relations`, in their order.
    #[serde(default)]
    pub attributes: Vec<String>,
    pub test: String,
    /// From the root of the workspace.
    pub file: String,
    pub line: usize,
    seed: Option<String>,
    /// Why there could be no search.
    pub error: Option<String>,
    pub relations: Vec<Suggestion>,
    near_misses: Vec<Value>,
    /// How many mutants the relations were scored on, and how many they killed together.
    pub mutants: Option<usize>,
    pub killed: Option<usize>,
    /// The text that goes before the relations, and after them.
    #[serde(skip_serializing)]
    pub heading: String,
    pub remarks: String,
}

#[derive(Deserialize, Serialize)]
pub struct Suggestion {
    pub name: String,
    pub attribute: String,
    pub sentence: String,
    pub cases: u64,
    pub killed: Option<usize>,
}

/// Builds the tests, and runs those that the filter lets through. There is at least one.
pub fn search(workspace: &Workspace, running: &Running) -> Result<Vec<Found>> {
    let binaries = binaries::build(workspace, &workspace.target, &[])?;
    let mut tests: Vec<(&Invocation, String)> = Vec::new();
    for invocation in binaries.iter().map(|binary| &binary.invocation) {
        let code = invocation.read_program()?;
        let names = BTreeSet::from_iter(binaries::labelled(&code, Kind::Suggest));
        tests.extend(names.into_iter().map(|name| (invocation, name.to_owned())));
    }
    ensure!(
        !tests.is_empty(),
        "no function is marked; add `#[cfg_attr(test, mt_core::metamorphic(suggest))]` to one, or add --workspace or --features"
    );
    let names: Vec<String> = tests.iter().map(|(_, test)| test.clone()).collect();
    tests.retain(|(_, test)| workspace.scope.matches(test));
    ensure!(!tests.is_empty(), "the filter matches none of {}", names.join(", "));
    tests.sort_by(|a, b| a.1.cmp(&b.1));

    let variables = running.variables();
    pool::map("Searching", running.jobs(), &tests, |(invocation, test)| {
        Found::by(Job::new(invocation, test).with(&variables), test)
    })
}

impl Found {
    /// Runs the job of a test.
    pub fn by(job: Job<'_>, test: &str) -> Result<Self> {
        let exit = job.task(Task::Suggest).run()?;
        let file = exit.folder.path().join(file::SUGGESTIONS);
        if file.exists() {
            read_versioned(&file, Format::SUGGESTIONS)
        } else {
            Ok(Self::crashed(test, exit.describe()))
        }
    }

    /// What was found for a wrapper, as if for the `function` that it calls.
    pub fn renamed(mut self, function: &str) -> Self {
        let wrapper = std::mem::replace(&mut self.function, function.into());
        self.heading = self.heading.replace(&format!(" ({}:{})", self.file, self.line), "");
        let attributes = self.relations.iter_mut().map(|it| &mut it.attribute);
        for text in attributes.chain([&mut self.heading, &mut self.remarks]) {
            *text = text.replace(&wrapper, function);
        }
        self
    }

    /// The function ended the process, as with a stack overflow.
    fn crashed(test: &str, ending: String) -> Self {
        let module = test.rsplit("::").nth(1).unwrap_or(test);
        let function = module.trim_end_matches("_metamorphic").to_owned();
        Self {
            heading: format!("cannot suggest relations for `{function}`"),
            remarks: format!("  {ending}\n  keep the function from such inputs with `input`"),
            function,
            test: test.to_owned(),
            error: Some(ending),
            ..Self::default()
        }
    }

    /// The test that a suggestion becomes once it is pasted.
    pub fn test_of(&self, suggestion: &Suggestion) -> String {
        let module = self.test.rsplit_once("::").map_or("", |(module, _)| module);
        format!("{module}::{}", suggestion.name)
    }
}

pub fn describe(found: &[Found]) -> String {
    let mut text = String::new();
    for Found { heading, relations, remarks, mutants, killed, .. } in found {
        let _ = writeln!(text, "{heading}\n");
        for Suggestion { attribute, sentence, cases, killed, .. } in relations {
            let score = killed.zip(*mutants);
            let score = score.map(|(killed, all)| format!(" Kills {killed} of {all} mutants."));
            let score = score.unwrap_or_default();
            let _ =
                writeln!(text, "  // {sentence} Held in {cases} cases.{score}\n  {attribute}\n");
        }
        if let Some((killed, all)) = killed.zip(*mutants) {
            let _ = writeln!(text, "  together    they kill {killed} of {all} mutants\n");
        }
        let _ = writeln!(text, "{}\n", remarks.trim_start_matches('\n'));
    }
    text.trim_end().to_owned()
}
