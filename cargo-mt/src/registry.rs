//! The relations of the test binaries, from the registry of each.

use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::binaries::{self, Binary, Launch};
use crate::files::read_json;
use crate::job::Job;
use crate::workspace::Workspace;

/// Names a relation within a workspace.
#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id {
    pub package: String,
    pub target: String,
    pub test: String,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub id: Id,
    pub function: String,
    /// From the root of the workspace.
    pub file: String,
    pub line: usize,
    pub transform: String,
    pub relation: String,
    pub should_fail: bool,
    pub ignore: bool,
    /// Whether several runs add up to one longer run.
    #[serde(skip_serializing)]
    pub divisible: bool,
    /// As the compiler had it, which `RUSTFLAGS` can set against the profile.
    #[serde(skip_serializing)]
    pub debug_assertions: bool,
}

#[derive(Clone)]
pub struct Relation {
    pub entry: Entry,
    pub binary: Arc<Binary>,
}

impl Relation {
    pub fn job(&self) -> Job<'_> {
        Job::new(&self.binary.launch, &self.entry.id.test)
    }
}

/// Builds the tests, and returns the relations that are to run. There is at least one.
pub fn runnable(workspace: &Workspace) -> Result<Vec<Relation>> {
    runnable_in(workspace, binaries::build(workspace, &workspace.target, &[])?)
}

pub fn runnable_in(workspace: &Workspace, binaries: Vec<Binary>) -> Result<Vec<Relation>> {
    let mut relations = matching(workspace, binaries)?;
    ensure!(!relations.is_empty(), NONE);
    relations.retain(|relation| workspace.scope.include_ignored || !relation.entry.ignore);
    ensure!(
        !relations.is_empty(),
        "these relations are all marked `ignore`; add --include-ignored"
    );
    Ok(relations)
}

pub const NONE: &str = "no relations here; annotate a function with `#[cfg_attr(test, mt_core::metamorphic(..))]`, or add --workspace or --features";

/// The relations that the filter lets through, in order. A filter that lets none through is an error.
pub fn matching(workspace: &Workspace, binaries: Vec<Binary>) -> Result<Vec<Relation>> {
    let mut relations = Vec::new();
    for binary in binaries.into_iter().map(Arc::new) {
        let entries = entries(&binary.launch)?;
        relations.extend(
            entries.into_iter().map(|entry| Relation { entry, binary: Arc::clone(&binary) }),
        );
    }
    let total = relations.len();
    relations.retain(|relation| workspace.scope.matches(&relation.entry.id.test));
    if let (Some(filter), []) = (&workspace.scope.filter, relations.as_slice()) {
        bail!(
            "none of the {total} relations matches `{filter}`; `cargo mt list` shows their names"
        );
    }
    relations.sort_by(|a, b| a.entry.id.cmp(&b.entry.id));
    Ok(relations)
}

/// Has one generated test write the registry. A binary that has none is never started.
pub fn entries(launch: &Launch) -> Result<Vec<Entry>> {
    #[derive(Deserialize)]
    struct Registry {
        relations: Vec<Entry>,
    }
    let program = launch.program.display();
    let code = fs::read(&launch.program).with_context(|| format!("cannot read {program}"))?;
    let Some(test) = labelled(&code, "<mt-test:").next() else { return Ok(Vec::new()) };
    let exit = Job::new(launch, test).task("list").run()?;
    let registry: Registry = read_json(&exit.folder.path().join("registry.json"))
        .with_context(|| format!("{program} did not list its relations: {}", exit.describe()))?;
    Ok(registry.relations)
}

/// Each generated test holds the text `<mt-test:crate::name>`, or another `start`.
pub fn labelled<'a>(code: &'a [u8], start: &'a str) -> impl Iterator<Item = &'a str> {
    memchr::memmem::find_iter(code, start).filter_map(|at| {
        let rest = &code[at + start.len()..];
        let path = str::from_utf8(&rest[..memchr::memchr(b'>', rest)?]).ok()?;
        let is_path =
            path.chars().all(|c| !c.is_ascii() || c.is_alphanumeric() || "_:#".contains(c));
        Some(path.split_once("::")?.1).filter(|test| is_path && test.contains("_metamorphic::"))
    })
}

/// The test's name, with as much before it as tells it from the `others`.
pub fn name<'a>(id: &Id, others: impl IntoIterator<Item = &'a Id>) -> String {
    let twins: Vec<&Id> =
        others.into_iter().filter(|other| other.test == id.test && *other != id).collect();
    match twins.as_slice() {
        [] => id.test.clone(),
        _ if twins.iter().all(|twin| twin.target != id.target) => {
            format!("{} ({})", id.test, id.target)
        }
        _ => format!("{} ({} {})", id.test, id.package, id.target),
    }
}
