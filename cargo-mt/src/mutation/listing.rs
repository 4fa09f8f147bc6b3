//! The mutants that `cargo-mutants` proposes.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::Version;
use serde::Deserialize;

use crate::registry::Entry;
use crate::workspace::{Workspace, cargo};

/// The first whose list names each mutant.
const LEAST_VERSION: Version = Version::new(26, 1, 0);

pub const NONE: &str =
    "there are no mutants: cargo-mutants changes only libraries and binaries, outside `cfg(test)`";

/// A span of a file, and the text that takes its place.
#[derive(Clone, Deserialize)]
pub struct Mutant {
    /// `file:line:column: change`
    pub name: String,
    pub package: String,
    /// From the root of the workspace.
    pub file: String,
    pub(super) function: Option<Function>,
    pub(super) span: Span,
    pub(super) replacement: String,
    pub(super) genre: Genre,
}

#[derive(Clone, Deserialize)]
pub(super) struct Function {
    function_name: String,
    pub return_type: String,
    /// With its attributes.
    pub span: Span,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
pub(super) enum Genre {
    /// It replaces the body of a function.
    FnValue,
    /// It deletes an arm.
    MatchArm,
    /// It changes a part of an expression.
    #[serde(other)]
    Other,
}

/// The end is not a part of it.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Span {
    pub start: Position,
    pub end: Position,
}

/// Both count from 1, and the column in characters.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Span {
    pub fn lines(self) -> RangeInclusive<usize> {
        self.start.line..=self.end.line
    }
}

impl Mutant {
    pub fn place(&self) -> (usize, usize) {
        (self.span.start.line, self.span.start.column)
    }

    /// Empty for a mutant in a constant.
    pub fn function(&self) -> &str {
        self.function.as_ref().map_or("", |function| &function.function_name)
    }

    pub fn change(&self) -> &str {
        let change = self.name.strip_prefix(&self.file).and_then(|rest| rest.split_once(": "));
        let change = change.map_or(self.name.as_str(), |(_, change)| change);
        change.strip_suffix(&format!(" in {}", self.function())).unwrap_or(change)
    }

    pub fn replaces_a_body(&self) -> bool {
        self.genre == Genre::FnValue
    }

    /// Whether it is in the function that `relation` annotates.
    pub fn is_under(&self, relation: &Entry) -> bool {
        self.file == relation.file.replace('\\', "/")
            && self.function.as_ref().is_some_and(|it| it.span.lines().contains(&relation.line))
    }
}

pub fn require_tool() -> Result<()> {
    const FIX: &str = "get it with `cargo install --locked cargo-mutants`";
    let output = cargo().args(["mutants", "--version"]).output().ok();
    let output = output.filter(|output| output.status.success());
    let said = output.with_context(|| format!("this needs cargo-mutants; {FIX}"))?.stdout;
    let said = String::from_utf8_lossy(&said);
    let version = said.split_whitespace().find_map(|word| Version::parse(word).ok());
    ensure!(
        version.is_some_and(|version| version >= LEAST_VERSION),
        "this needs cargo-mutants {LEAST_VERSION} or later, and found {}; {FIX}",
        said.trim()
    );
    Ok(())
}

/// The mutants of these packages, in the order of the source. `flags` are those of `cargo-mutants`.
pub fn list(
    workspace: &Workspace,
    packages: &BTreeSet<String>,
    flags: &[OsString],
) -> Result<Vec<Mutant>> {
    let mut command = cargo();
    command.args(["mutants", "--list", "--json", "--colors=never", "--dir"]).arg(&workspace.root);
    command.args(packages.iter().map(|package| format!("--package={package}"))).args(flags);
    let output = command.output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cargo-mutants failed: {}", said.trim());
    // It prints nothing for a diff that changes no code.
    let mut mutants: Vec<Mutant> = match output.stdout.trim_ascii() {
        [] => Vec::new(),
        list => serde_json::from_slice(list)
            .context("cannot read the list of cargo-mutants; update cargo-mt")?,
    };
    mutants.sort_by(|a, b| (&a.file, a.place(), &a.name).cmp(&(&b.file, b.place(), &b.name)));
    // It lists a file again for each target that has it as a module.
    mutants.dedup_by(|a, b| a.name == b.name);
    Ok(mutants)
}
