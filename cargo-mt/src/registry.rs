//! The relations of the test binaries, from the registry of each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use mt_protocol::label::Kind;
use mt_protocol::{Format, Task, file};
use serde::{Deserialize, Serialize};

use crate::binaries::{self, Binary, Invocation, labelled};
use crate::files::read_versioned;
use crate::job::Job;
use crate::no_harness::WithoutHarness;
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
    /// The folder of its saved cases, from that of the package. The first release lacks it.
    pub saved: Option<PathBuf>,
}

impl Entry {
    pub fn is_of_first_release(&self) -> bool {
        self.saved.is_none()
    }
}

#[derive(Clone)]
pub struct Relation {
    pub entry: Entry,
    pub binary: Arc<Binary>,
}

impl Relation {
    pub fn job(&self) -> Job<'_> {
        Job::new(&self.binary.invocation, &self.entry.id.test)
    }
}

/// Builds the tests, and returns the relations that are to run. There is at least one.
pub fn runnable(workspace: &Workspace) -> Result<Vec<Relation>> {
    runnable_in(workspace, binaries::build(workspace, &workspace.target, &[])?)
}

pub fn runnable_in(workspace: &Workspace, binaries: Vec<Binary>) -> Result<Vec<Relation>> {
    Ok(runnable_and_ignored(workspace, binaries)?.0)
}

pub fn runnable_and_ignored(
    workspace: &Workspace,
    binaries: Vec<Binary>,
) -> Result<(Vec<Relation>, Vec<Relation>)> {
    let relations = matching(workspace, binaries)?;
    ensure!(!relations.is_empty(), NONE);
    let runs = |relation: &Relation| workspace.scope.include_ignored || !relation.entry.ignore;
    let (relations, ignored): (Vec<_>, _) = relations.into_iter().partition(runs);
    ensure!(
        !relations.is_empty(),
        "these relations are all marked `ignore`; add --include-ignored"
    );
    Ok((relations, ignored))
}

pub const NONE: &str = "no relations here; annotate a function with `#[cfg_attr(test, mt_core::metamorphic(..))]`, or add --workspace or --features";

/// The relations that the filter lets through, in order. A filter that lets none through is an error.
///
/// Relations without a harness get a warning, or an error if there are no others.
pub fn matching(workspace: &Workspace, binaries: Vec<Binary>) -> Result<Vec<Relation>> {
    let (mut relations, mut without_harness) = (Vec::new(), WithoutHarness::default());
    for binary in binaries.into_iter().map(Arc::new) {
        let code = binary.invocation.read_program()?;
        let entries = entries(&binary.invocation, &code)?;
        if entries.is_empty() {
            without_harness.add(&binary, &code, &workspace.scope);
        }
        relations.extend(
            entries.into_iter().map(|entry| Relation { entry, binary: Arc::clone(&binary) }),
        );
    }
    let total = relations.len();
    relations.retain(|relation| workspace.scope.matches(&relation.entry.id.test));
    if !without_harness.is_empty() {
        ensure!(!relations.is_empty(), "no relation can run: {without_harness}");
        eprintln!("warning: {without_harness}");
    }
    if let (Some(filter), []) = (&workspace.scope.filter, relations.as_slice()) {
        bail!(
            "none of the {total} relations matches `{filter}`; `cargo mt list` shows their names"
        );
    }
    relations.sort_by(|a, b| a.entry.id.cmp(&b.entry.id));
    Ok(relations)
}

/// Has one generated test write the registry. A binary that has none is never started.
/// `code` is the binary's content.
pub fn entries(invocation: &Invocation, code: &[u8]) -> Result<Vec<Entry>> {
    let program = invocation.program.display();
    let Some(test) = labelled(code, Kind::Test).next() else { return Ok(Vec::new()) };
    let exit = Job::new(invocation, test).task(Task::List).run()?;
    let listing = exit.folder.path().join(file::REGISTRY);
    ensure!(listing.exists(), "{program} did not list its relations: {}", exit.describe());
    read_listing(&listing).with_context(|| format!("cannot list the relations of {program}"))
}

fn read_listing(path: &Path) -> Result<Vec<Entry>> {
    #[derive(Deserialize)]
    struct Listing {
        relations: Vec<Entry>,
    }
    Ok(read_versioned::<Listing>(path, Format::REGISTRY)?.relations)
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

#[cfg(test)]
mod tests {
    use std::fs;

    use mt_protocol::listing;
    use serde_json::{Value, json};
    use tempfile::NamedTempFile;

    use super::*;

    fn read(text: &str) -> Result<Vec<Entry>> {
        let file = NamedTempFile::new()?;
        fs::write(&file, text)?;
        read_listing(file.path())
    }

    #[test]
    fn every_field_that_a_test_lists_is_read() {
        let written = listing::to_json(vec![listing::Entry {
            test: "total_metamorphic::permute",
            package: "shop".into(),
            target: "lib".into(),
            function: "total",
            file: "src/lib.rs",
            line: 7,
            transform: "permute()",
            relation: "equal()",
            should_fail: true,
            ignore: false,
            divisible: true,
            debug_assertions: false,
            saved: "metamorphic-cases/lib/total_metamorphic.permute".into(),
        }])
        .to_string();
        let entry = &read(&written).unwrap()[0];
        let mut fields = json!(entry);
        fields["divisible"] = entry.divisible.into();
        // Only the first release's prover reads it.
        fields["debug_assertions"] = false.into();
        assert_eq!(fields, written.parse::<Value>().unwrap()["relations"][0]);
    }

    #[test]
    fn a_listing_of_a_later_format_says_to_upgrade_cargo_mt() {
        let error = read(r#"{"format": 2, "tests": []}"#).err().unwrap();
        assert_eq!(
            error.root_cause().to_string(),
            "it has format 2, and this cargo-mt reads 1; upgrade cargo-mt"
        );
    }
}
