//! `cargo mt discover`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use cargo_metadata::Package;
use clap::Args;
use mt_discover::{Checked, Finding, Omission, Part, Purpose, Suite, Tier, Verdict};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::Answer;
use crate::discovery::{self, Budget, LawPackage, Library, Runner};
use crate::flags::{Build, Packages, Running, Scope, Targets, duration, whole_number};
use crate::suggestion::{self, Found};
use crate::table::count;
use crate::workspace::Workspace;
use crate::{confinement, pool};

/// With no budget set: the time that the laws of a library share, the limits of a share, and the
/// cases after which a law ends early.
const TIME: Duration = Duration::from_secs(40);
const SHARES: (Duration, Duration) = (Duration::from_millis(150), Duration::from_secs(5));
const CASES: u64 = 5000;

/// The report says how many laws had no time for so many cases.
const FEW_CASES: u64 = 100;

/// The report cuts a panic's message short after so many lines and characters.
const MESSAGE: (usize, usize) = (4, 160);

#[derive(Args)]
pub struct Discover {
    /// Only the laws whose name, type or function contains this
    filter: Option<String>,
    /// Only the law, type or function whose name is the filter
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Keep the laws as a test file, such as tests/laws.rs
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// Also search the public functions for relations, as `suggest` does
    #[arg(long)]
    suggest: bool,
    /// List what could not be built, called or checked, with the reasons
    #[arg(short, long)]
    verbose: bool,
    /// The time that the laws of a library share, such as 30s or 10m [default: 40s]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// The cases for each law
    #[arg(long, value_name = "N", value_parser = whole_number)]
    cases: Option<u64>,
    /// The seed [default: 0]
    #[arg(long, value_name = "N", value_parser = whole_number)]
    seed: Option<u64>,
    /// How many laws run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    packages: Packages,
    #[command(flatten)]
    build: Build,
}

impl Discover {
    pub fn answer(self) -> Result<Answer> {
        ensure!(self.cases != Some(0), "--cases 0 would check nothing");
        let workspace = self.workspace()?;
        let libraries = Library::selected(workspace.as_ref(), &self.packages, &self.build)?;
        if let Some(file) = &self.write {
            ensure!(libraries.len() == 1, "--write takes one library; name it with -p");
            discovery::check_place(file, package_of(file, workspace.as_ref()))?;
        }
        for what in confinement::shortcomings() {
            eprintln!("warning: this machine cannot deny {what} to the calls that are made up");
        }
        let temporary = TempDir::with_prefix("cargo-mt-")?;
        let root = match (&workspace, &self.build.target_dir) {
            (Some(workspace), _) => workspace.output_path("discover"),
            (None, target) => {
                path::absolute(target.as_deref().unwrap_or(temporary.path()))?.join("mt/discover")
            }
        };
        let (mut texts, mut rows, mut failed, mut has_checked) =
            (Vec::new(), Vec::new(), false, false);
        for library in &libraries {
            let Report { text, rows: own, breaks_a_contract, is_empty } =
                self.examine(library, &root, workspace.as_ref())?;
            texts.push(text);
            rows.extend(own);
            failed |= breaks_a_contract;
            has_checked |= !is_empty;
        }
        let text = texts.join("\n");
        let problem = match self.filter {
            Some(_) => "no law that matches the filter could be checked",
            None if self.suggest => "no law could be checked",
            None => {
                "no law could be checked. Most laws are about types; for functions, add --suggest"
            }
        };
        ensure!(has_checked, "{problem}\n\n{}", text.trim_end());
        Ok(Answer::new(text, rows)?.failing_if(failed))
    }

    /// Published crates need none.
    fn workspace(&self) -> Result<Option<Workspace>> {
        let (packages, build) = (self.packages.clone(), self.build.clone());
        let scope = Scope {
            filter: None,
            exact: false,
            include_ignored: false,
            packages,
            targets: Targets::default(),
            build,
        };
        let is_outside = self.packages.manifest_path.is_none()
            && !std::env::current_dir()?.ancestors().any(|it| it.join("Cargo.toml").exists());
        if is_outside && !self.packages.package.is_empty() {
            Ok(None)
        } else {
            Workspace::open(&scope).map(Some)
        }
    }

    fn examine(
        &self,
        library: &Library,
        root: &Path,
        workspace: Option<&Workspace>,
    ) -> Result<Report> {
        let law_package = LawPackage::new(library, root, &self.build)?;
        let is_wanted = |name: &str| {
            self.filter
                .as_deref()
                .is_none_or(|it| if self.exact { name == it } else { name.contains(it) })
        };
        let mut suite = Suite::new(&law_package.api()?, &law_package.sources(), &is_wanted);
        law_package.compile(&mut suite, Purpose::Check)?;
        let (source, invocation) = law_package.compile(&mut suite, Purpose::Run)?;

        let laws = Vec::from_iter((0..suite.laws.len()).filter(|&law| suite.has(Part::Law(law))));
        let running = Running { cases: self.cases, seed: self.seed, select: None, jobs: self.jobs };
        let (variables, jobs) = (running.repeatable_variables(), running.jobs());
        let budget = Some(self.budget(laws.len(), jobs));
        let runner = Runner { source: &source, invocation: &invocation, variables, budget, jobs };
        let mut results = runner.run(&mut suite, &laws)?;
        let found =
            if self.suggest { suggestions(&law_package, &mut suite, running)? } else { Vec::new() };
        let is_empty = found.iter().all(|it| it.relations.is_empty())
            && !results.iter().any(|it| matches!(it.verdict, Verdict::Broken(_) | Verdict::Held));

        let omissions = suite.omissions();
        let mut written = String::new();
        if let (Some(file), false) = (&self.write, is_empty) {
            let (user, packages) = (package_of(file, workspace), (library, &law_package));
            written = discovery::keep(file, user, packages, &mut suite, &mut results, jobs)? + "\n";
        }

        let findings = mt_discover::findings(&suite, &results);
        let rows = mt_discover::rows(&suite, &results, &findings).into_iter().map(|row| json!(row));
        let rows = rows.chain(found.iter().flat_map(suggested_rows)).collect();
        let mut text = String::from_iter(findings.iter().map(describe));
        if !found.is_empty() {
            text += &format!("{}\n\n", suggestion::describe(&found));
        }
        let name = format!("{} {}", law_package.package.name, law_package.package.version);
        text += &(self.summary(&name, &results, &findings, &suite, &omissions) + &written);
        Ok(Report {
            text,
            rows,
            breaks_a_contract: findings.iter().any(|it| it.tier == Tier::Contract),
            is_empty,
        })
    }

    fn budget(&self, laws: usize, jobs: usize) -> Budget {
        let share =
            |time: Duration| time.mul_f64((jobs as f64 / laws as f64).min(1.0)).max(SHARES.0);
        match (self.cases, self.time) {
            (None, None) => Budget { cases: CASES, time: Some(share(TIME).min(SHARES.1)) },
            (cases, time) => {
                Budget { cases: cases.unwrap_or(u32::MAX.into()), time: time.map(share) }
            }
        }
    }

    fn summary(
        &self,
        name: &str,
        results: &[Checked],
        findings: &[Finding],
        suite: &Suite,
        omissions: &[Omission],
    ) -> String {
        let (mut text, mut verdicts) = (String::new(), BTreeMap::new());
        for Checked { law, verdict, .. } in results {
            let word = match verdict {
                Verdict::Broken(_) => "broken".into(),
                Verdict::Held => verdict.to_string(),
                Verdict::Vacuous if !self.verbose => verdict.to_string(),
                _ => {
                    let _ = writeln!(
                        text,
                        "{:<8}  {}",
                        verdict.to_string(),
                        suite.laws[*law].sentence()
                    );
                    verdict.to_string()
                }
            };
            *verdicts.entry(word).or_insert(0) += 1;
        }
        for Omission { item, reason } in omissions.iter().filter(|_| self.verbose) {
            let _ = writeln!(text, "left out  {item}: {reason}");
        }
        let verdicts =
            String::from_iter(verdicts.iter().map(|(verdict, laws)| format!(", {laws} {verdict}")));
        let [contracts, conventions] =
            [(Tier::Contract, "broken contract"), (Tier::Convention, "broken convention")].map(
                |(tier, noun)| count(findings.iter().filter(|it| it.tier == tier).count(), noun),
            );
        let _ = writeln!(
            text,
            "{name}: {contracts}, {conventions} ({}{verdicts})",
            count(results.len(), "law")
        );
        let is_thin = |it: &&Checked| matches!(it.verdict, Verdict::Held) && it.cases < FEW_CASES;
        if let (thin @ 1.., None) = (results.iter().filter(is_thin).count(), self.cases) {
            let laws = count(thin, "law");
            let _ = writeln!(
                text,
                "  {laws} got fewer than {FEW_CASES} cases; give more --time, or a filter"
            );
        }
        if !omissions.is_empty() && !self.verbose {
            let _ = writeln!(
                text,
                "  {} could not be built, called or checked; --verbose says why",
                count(omissions.len(), "item")
            );
        }
        text
    }
}

struct Report {
    text: String,
    rows: Vec<Value>,
    breaks_a_contract: bool,
    /// Whether nothing was checked.
    is_empty: bool,
}

fn package_of<'a>(file: &Path, workspace: Option<&'a Workspace>) -> Option<&'a Package> {
    workspace?.package_of(&path::absolute(file).ok()?)
}

fn describe(Finding { tier, sentence, program, message, place, others, .. }: &Finding) -> String {
    let mut text = format!("broken {tier} of {sentence}\n\n");
    for line in program.lines() {
        let _ = writeln!(text, "    {line}");
    }
    text.push('\n');
    text.extend(place.iter().map(|place| format!("  panicked at {place}\n")));
    for line in message.lines().take(MESSAGE.0) {
        let end = if line.chars().count() > MESSAGE.1 { " .." } else { "" };
        let _ = writeln!(text, "  {}{end}", String::from_iter(line.chars().take(MESSAGE.1)));
    }
    for other in others.iter().take(MESSAGE.0) {
        let _ = writeln!(text, "  also broken: {other}");
    }
    if others.len() > MESSAGE.0 {
        let _ = writeln!(text, "  and {} more", others.len() - MESSAGE.0);
    }
    text + "\n"
}

fn suggestions(
    law_package: &LawPackage,
    suite: &mut Suite,
    running: Running,
) -> Result<Vec<Found>> {
    let (_, invocation) = law_package.compile(suite, Purpose::Suggest)?;
    let variables = running.repeatable_variables();
    pool::map("Searching", running.jobs(), &suite.searches(), |(function, test)| {
        let job = crate::job::Job::new(&invocation, test)
            .with(&variables)
            .confined()
            .limit(Duration::from_secs(120));
        Ok(Found::by(job, test)?.renamed(function))
    })
}

fn suggested_rows(found: &Found) -> Vec<Value> {
    let row = |it: &suggestion::Suggestion| {
        json!({
            "type": null, "law": it.name, "tier": "suggestion", "sentence": it.sentence, "items": [found.function],
            "verdict": "held", "cases": it.cases, "program": null, "message": null, "finding": null,
            "attribute": it.attribute,
        })
    };
    found.relations.iter().map(row).collect()
}
