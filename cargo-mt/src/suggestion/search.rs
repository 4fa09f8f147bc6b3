//! Runs the tests marked `suggest`, and reads what they found.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use mt_protocol::label::Kind;
use mt_protocol::{Format, Task, file};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::binaries::{self, Invocation};
use crate::files::read_versioned;
use crate::flags::Running;
use crate::job::Job;
use crate::workspace::Workspace;
use crate::{pool, registry};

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
        let names = BTreeSet::from_iter(registry::labelled(&code, Kind::Suggest));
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
        let exit = Job::new(invocation, test).with(&variables).task(Task::Suggest).run()?;
        let file = exit.folder.path().join(file::SUGGESTIONS);
        if file.exists() {
            read_versioned(&file, Format::SUGGESTIONS)
        } else {
            Ok(Found::crashed(test, exit.describe()))
        }
    })
}

impl Found {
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
