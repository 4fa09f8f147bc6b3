//! Drives `cargo-mutants`, which works on a copy of the user's tree.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use tempfile::TempDir;

use super::judge::{BASELINE, Baseline, JUDGE, verdicts};
use crate::callback::{self, Wrapping};
use crate::files::{read_json, write_json};
use crate::flags::Running;
use crate::outcome::Verdict;
use crate::registry::{Entry, Relation};
use crate::workspace::{Workspace, cargo};
use crate::{copy, interrupt, progress, results};

/// Each job builds a copy of the workspace, and one build already uses many cores.
const CORES_PER_JOB: usize = 4;

/// A mutant as `cargo-mutants` describes it.
#[derive(Clone, Deserialize)]
pub struct Mutant {
    /// `file:line:column: change`
    name: String,
    pub file: String,
    function: Option<Function>,
    span: Span,
}

#[derive(Clone, Deserialize)]
struct Function {
    function_name: String,
    /// With its attributes.
    span: Span,
}

#[derive(Clone, Deserialize)]
struct Span {
    start: Position,
    end: Position,
}

#[derive(Clone, Deserialize)]
struct Position {
    line: usize,
    column: usize,
}

impl Mutant {
    pub fn place(&self) -> (usize, usize) {
        (self.span.start.line, self.span.start.column)
    }

    pub fn function(&self) -> &str {
        self.function.as_ref().map_or("", |function| &function.function_name)
    }

    pub fn change(&self) -> &str {
        let change = self.name.strip_prefix(&self.file).and_then(|rest| rest.split_once(": "));
        let change = change.map_or(self.name.as_str(), |(_, change)| change);
        change.strip_suffix(&format!(" in {}", self.function())).unwrap_or(change)
    }

    /// Whether it is in the function that `relation` annotates.
    pub fn is_under(&self, relation: &Entry) -> bool {
        let holds = |Function { span, .. }: &Function| {
            (span.start.line..=span.end.line).contains(&relation.line)
        };
        self.file == relation.file.replace('\\', "/") && self.function.as_ref().is_some_and(holds)
    }
}

#[derive(Deserialize)]
struct Outcomes {
    outcomes: Vec<ScenarioOutcome>,
}

#[derive(Deserialize)]
struct ScenarioOutcome {
    scenario: Scenario,
    summary: String,
    log_path: String,
}

#[derive(Deserialize)]
enum Scenario {
    Baseline,
    Mutant(Box<Mutant>),
}

pub struct Mutator<'a> {
    workspace: &'a Workspace,
    relations: &'a [Relation],
    /// The packages to mutate and to test.
    packages: BTreeSet<&'a str>,
    /// What to mutate in place of the workspace. In its own copy, `cargo-mutants` would lose a
    /// dev-dependency whose relative path leads out of it.
    workspace_copy: Option<TempDir>,
}

impl<'a> Mutator<'a> {
    pub fn require_tool() -> Result<()> {
        let is_there = cargo()
            .args(["mutants", "--version"])
            .output()
            .is_ok_and(|output| output.status.success());
        ensure!(
            is_there,
            "this needs cargo-mutants; get it with `cargo install --locked cargo-mutants`"
        );
        Ok(())
    }

    pub fn new(workspace: &'a Workspace, relations: &'a [Relation]) -> Result<Self> {
        let packages =
            relations.iter().map(|relation| relation.entry.id.package.as_str()).collect();
        let mut paths = workspace
            .members
            .iter()
            .flat_map(|member| &member.dependencies)
            .flat_map(|dependency| &dependency.path);
        let leads_out = paths.any(|path| !path.starts_with(&workspace.root));
        let workspace_copy = leads_out.then(|| copy::of_workspace(&workspace.root)).transpose()?;
        Ok(Self { workspace, relations, packages, workspace_copy })
    }

    /// The mutants of the annotated functions, or of the `whole_crate`. There is at least one.
    pub fn list(&self, whole_crate: bool) -> Result<Vec<Mutant>> {
        let output = self.command().args(["--list", "--json"]).output()?;
        ensure!(
            output.status.success(),
            "cargo-mutants failed: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        let mut mutants: Vec<Mutant> = serde_json::from_slice(&output.stdout)
            .context("cannot read the list of mutants; update cargo-mutants")?;
        mutants.retain(|mutant| {
            whole_crate || self.relations.iter().any(|relation| mutant.is_under(&relation.entry))
        });
        let hint = if whole_crate { "" } else { "; for wrappers in tests, add --whole-crate" };
        ensure!(
            !mutants.is_empty(),
            "there are no mutants: cargo-mutants changes only libraries and binaries, outside `cfg(test)`{hint}"
        );
        Ok(mutants)
    }

    /// The verdicts of the relations on each of the `mutants` that compiles.
    pub fn try_all(
        &self,
        mutants: &[Mutant],
        baseline: &Baseline,
        running: &Running,
    ) -> Result<Vec<(Mutant, Vec<Verdict>)>> {
        let jobs = running.jobs.map_or(running.jobs().div_ceil(CORES_PER_JOB), Into::into);
        let folder = self.workspace.output_path("mutants");
        let (baseline_file, output) = (folder.join("baseline.json"), folder.join("mutants.out"));
        results::clear(&folder)?;
        write_json(&baseline_file, baseline)?;

        let mut command = self.command();
        let mut arguments = callback::set_runner(&mut command, self.workspace, JUDGE)?;
        // By itself, the baseline would test only the packages that have mutants.
        arguments.extend(self.packages.iter().map(|package| format!("--package={package}")));
        arguments.extend(self.workspace.scope.build.arguments());
        arguments.extend(BTreeSet::from_iter(
            self.relations.iter().map(|relation| relation.binary.flag()),
        ));
        // Any character stands for a special one. That may take in a few more mutants, which are dropped.
        let pattern = |mutant: &Mutant| {
            format!(
                "--re=^{}:{}:",
                mutant.file.replace(|c: char| !c.is_alphanumeric(), "."),
                mutant.place().0
            )
        };

        command.env(BASELINE, baseline_file).envs(Wrapping::AllowWarnings.variables()?);
        command
            .args(["--test-tool=cargo", "--no-shuffle", "--caught", "--unviable", "--output"])
            .arg(&folder);
        command.args([
            format!("--jobs={jobs}"),
            format!("--timeout={}", 2 * baseline.limit().as_secs()),
        ]);

        command.args(arguments.iter().map(|argument| format!("--cargo-arg={argument}")));
        command.args(BTreeSet::from_iter(mutants.iter().map(pattern)));
        // In a shared folder, cargo could later take a mutant's build for that of the user's code.
        command.env("CARGO_TARGET_DIR", "target").env("CARGO_BUILD_BUILD_DIR", "target");

        let errors = folder.join("stderr.txt");
        let mut child =
            command.stdout(Stdio::piped()).stderr(fs::File::create(&errors)?).spawn()?;
        let bar = progress::bar("Mutating", mutants.len() as u64);
        for line in
            BufReader::new(child.stdout.take().context("cargo-mutants has no output")?).lines()
        {
            // With its output closed, it ends at the next mutant, also if the signal was only for us.
            if interrupt::is_raised() {
                break;
            }
            let line = line?;
            bar.inc(mutants.iter().any(|mutant| line.contains(&mutant.name)).into());
        }
        child.wait()?;
        drop(bar);
        interrupt::check()?;

        let failed = || {
            format!(
                "cargo-mutants failed: {}",
                fs::read_to_string(&errors).unwrap_or_default().trim()
            )
        };
        let Outcomes { outcomes } =
            read_json(&output.join("outcomes.json")).with_context(failed)?;
        let (mut tried, mut judged) = (0, Vec::new());
        for ScenarioOutcome { scenario, summary, log_path } in outcomes {
            let log = output.join(log_path);
            let verdicts =
                verdicts(&String::from_utf8_lossy(&fs::read(&log)?), baseline.relations.len())
                    .with_context(|| format!("cannot read {}", log.display()))?;
            match (scenario, verdicts) {
                (Scenario::Baseline, Some(verdicts))
                    if verdicts.iter().all(|&verdict| verdict == Verdict::Held) => {}
                (Scenario::Baseline, None) => {
                    bail!("a copy of the workspace does not build; see {}", log.display())
                }
                (Scenario::Baseline, _) => bail!(
                    "the relations do not hold in a copy of the workspace; see {}",
                    log.display()
                ),
                (Scenario::Mutant(mutant), _)
                    if mutants.iter().all(|wanted| wanted.name != mutant.name) => {}
                (Scenario::Mutant(mutant), verdicts) => {
                    tried += 1;
                    ensure!(
                        verdicts.is_some() || summary == "Unviable",
                        "a mutant got no verdict; see {}",
                        log.display()
                    );
                    judged.extend(verdicts.map(|verdicts| (*mutant, verdicts)));
                }
            }
        }
        ensure!(tried == mutants.len(), failed());
        judged.sort_by(|(a, _), (b, _)| {
            (&a.file, a.place(), &a.name).cmp(&(&b.file, b.place(), &b.name))
        });
        Ok(judged)
    }

    fn command(&self) -> Command {
        let mut command = cargo();
        command
            .args(["mutants", "--colors=never", "--line-col=true", "--dir"])
            .arg(self.workspace_copy.as_ref().map_or(&*self.workspace.root, TempDir::path));
        command.args(self.packages.iter().map(|package| format!("--package={package}")));
        command
    }
}
