//! `cargo mt score`

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};
use clap::Args;
use indicatif::HumanDuration;
use serde_json::json;

use super::Answer;
use super::outcome_text::failures;
use crate::files::write_dated;
use crate::flags::{Running, Scope};
use crate::mutation::{self, Analysis, Baseline, Mutant, Planted, Reach, Share};
use crate::outcome::{Outcome, Verdict};
use crate::registry::{self, Relation};
use crate::table::count;
use crate::workspace::Workspace;
use crate::{coverage, interrupt};

/// A run that may take longer says so first.
const LONG: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Score {
    /// Mutate only the code that the relations reach [default: that and the annotated functions]
    #[arg(long, group = "extent")]
    reached: bool,
    /// Mutate only the annotated functions
    #[arg(long, group = "extent")]
    annotated: bool,
    /// Mutate all the code of the packages that have relations
    #[arg(long, group = "extent")]
    whole_crate: bool,
    /// Only the mutants in these files
    #[arg(long, value_name = "GLOB")]
    file: Vec<String>,
    /// Only the mutants in the lines that this diff changes
    #[arg(long, value_name = "FILE")]
    in_diff: Option<PathBuf>,
    /// Exit with 1 if a smaller share of the mutants is killed, such as 0.8 or 80%. With none of the
    /// flags above, that is the share in the annotated functions
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_score: Option<f64>,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

/// The mutants of the packages, and who has to do with each.
struct MutantScope<'a> {
    relations: &'a [Relation],
    /// By the name of each mutant, the positions of the relations that reach it.
    reaching: HashMap<String, Vec<usize>>,
}

impl Score {
    pub fn answer(self) -> Result<Answer> {
        mutation::require_tool()?;
        let workspace = Workspace::open(&self.scope)?;
        self.in_diff.iter().try_for_each(|diff| mutation::check_diff(diff, &workspace.root))?;
        let mut relations = registry::runnable_in(&workspace, coverage::build(&workspace)?)?;
        let started = SystemTime::now();
        relations.retain(|relation| !relation.entry.should_fail);
        ensure!(
            !relations.is_empty(),
            "these relations are all marked `should_fail`, so none can kill a mutant"
        );
        let reach = match Reach::measure(&workspace, &relations, &self.running)? {
            Ok(reach) => reach,
            Err(failed) => return unscored(&failed),
        };
        let mut packages = reach.packages(&workspace);
        packages.extend(relations.iter().map(|relation| relation.entry.id.package.clone()));
        let all = mutation::list(&workspace, &packages, &[])?;
        let mutant_scope = MutantScope::new(&workspace, &relations, &reach, &all)?;
        let reached = all.iter().filter(|mutant| mutant_scope.is_reached(mutant)).count();
        let reached = Share { count: reached, of: all.len() };

        let mut mutants = all;
        if self.is_narrowed() {
            // It would add the files that the configuration names to those of the flag.
            let narrow = self.list_without_config(&workspace, &packages)?;
            let names = BTreeSet::from_iter(narrow.into_iter().map(|mutant| mutant.name));
            mutants.retain(|mutant| names.contains(&mutant.name));
        }
        let listed = mutants.len();
        mutants.retain(|mutant| self.wants(&mutant_scope, mutant));
        if mutants.is_empty() {
            return self.without_mutants(&workspace, &packages, &relations, &reach, listed);
        }

        let mut planted = Planted::new(&workspace, &relations, &mutants)?;
        let baseline = match Baseline::measure(&mut planted, &self.running)? {
            Ok(baseline) => baseline,
            Err(failed) => return unscored(&failed),
        };
        let killers = Vec::from_iter(mutants.iter().map(|mutant| mutant_scope.killers(mutant)));
        let estimate = baseline.estimate(&planted, &killers);
        if estimate > LONG {
            let (mutants, time) = (count(mutants.len(), "mutant"), HumanDuration(estimate));
            eprintln!(
                "{mutants} take about {time}, and more if some hang; Ctrl-C keeps what has finished"
            );
        }
        let judged = baseline.judge(planted, &killers)?;
        if judged.viable.is_empty() {
            interrupt::check()?;
            let text = format!("none of the {} compiles", count(mutants.len(), "mutant"));
            ensure!(self.in_diff.is_some(), text);
            return no_score(text);
        }

        let entries = Vec::from_iter(relations.iter().map(|relation| &relation.entry));
        let reaches = |relation, mutant: &Mutant| mutant_scope.reaching(mutant).contains(&relation);
        let analysis = Analysis {
            annotated_killed: mutant_scope.annotated_killed(&judged.viable),
            reached: reach.is_known().then_some(reached),
            untried: judged.untried,
            unviable: judged.unviable,
            ..Analysis::new(&entries, &judged.viable, &reaches)
        };
        write_dated(&workspace.output_path(mutation::FILE_NAME), &analysis, started)?;
        let (text, shortfall) = (mutation::describe(&analysis), self.shortfall(&analysis));
        Ok(Answer::new(text + shortfall.as_deref().unwrap_or_default(), &analysis)?
            .failing_if(shortfall.is_some()))
    }

    fn is_narrowed(&self) -> bool {
        !self.file.is_empty() || self.in_diff.is_some()
    }

    /// The mutants that `--file` and `--in-diff` let through, whatever `mutants.toml` says.
    fn list_without_config(
        &self,
        workspace: &Workspace,
        packages: &BTreeSet<String>,
    ) -> Result<Vec<Mutant>> {
        let mut flags = vec![OsString::from("--no-config")];
        flags.extend(self.file.iter().map(|glob| format!("--file={glob}").into()));
        if let Some(diff) = &self.in_diff {
            flags.extend(["--in-diff".into(), path::absolute(diff)?.into()]);
        }
        mutation::list(workspace, packages, &flags)
    }

    fn wants(&self, mutant_scope: &MutantScope<'_>, mutant: &Mutant) -> bool {
        let has_relations = |relation: &Relation| relation.entry.id.package == mutant.package;
        match self {
            Self { whole_crate: true, .. } => mutant_scope.relations.iter().any(has_relations),
            Self { annotated: true, .. } => mutant_scope.is_annotated(mutant),
            Self { reached: true, .. } => mutant_scope.is_reached(mutant),
            _ => mutant_scope.is_reached(mutant) || mutant_scope.is_annotated(mutant),
        }
    }

    /// `listed` is how many there were before the scope was applied.
    fn without_mutants(
        &self,
        workspace: &Workspace,
        packages: &BTreeSet<String>,
        relations: &[Relation],
        reach: &Reach,
        listed: usize,
    ) -> Result<Answer> {
        if self.in_diff.is_some() {
            let text =
                format!("the diff has {}, and none of them is in scope", count(listed, "mutant"));
            let is_untested = listed > 0 && !self.annotated && self.min_score > Some(0.0);
            return Ok(no_score(text)?.failing_if(is_untested));
        }
        let free = self.list_without_config(workspace, packages)?;
        let unconfigured = MutantScope::new(workspace, relations, reach, &free)?;
        ensure!(
            !free.iter().any(|mutant| self.wants(&unconfigured, mutant)),
            "the configuration of cargo-mutants, in .cargo/mutants.toml, leaves out every mutant in scope"
        );
        ensure!(
            listed > 0 || self.file.is_empty(),
            "there are no mutants in the files that --file names"
        );
        ensure!(listed > 0, mutation::NONE);
        ensure!(!self.annotated, "the annotated functions have no mutants; leave --annotated out");
        bail!("the relations reach none of the {}", count(listed, "mutant"))
    }

    /// The last line of a score that is too low.
    fn shortfall(&self, analysis: &Analysis) -> Option<String> {
        let least = self.min_score.filter(|_| analysis.untried == 0)?;
        let has_flag = self.reached || self.whole_crate || self.is_narrowed();
        let (what, Share { count, of }) = match analysis.annotated_killed.filter(|_| !has_flag) {
            Some(annotated) => ("the score of the annotated functions", annotated),
            None => ("that", Share { count: analysis.killed, of: analysis.mutants }),
        };
        ((count as f64 / of as f64) < least)
            .then(|| format!("\n{what} is below the --min-score of {least}"))
    }
}

impl<'a> MutantScope<'a> {
    fn new(
        workspace: &Workspace,
        relations: &'a [Relation],
        reach: &Reach,
        mutants: &[Mutant],
    ) -> Result<Self> {
        let names = mutants.iter().map(|mutant| mutant.name.clone());
        Ok(Self { relations, reaching: names.zip(reach.of(workspace, mutants)?).collect() })
    }

    fn reaching(&self, mutant: &Mutant) -> &[usize] {
        self.reaching.get(&mutant.name).map_or(&[], Vec::as_slice)
    }

    fn is_reached(&self, mutant: &Mutant) -> bool {
        !self.reaching(mutant).is_empty()
    }

    fn is_annotated(&self, mutant: &Mutant) -> bool {
        self.relations.iter().any(|relation| mutant.is_under(&relation.entry))
    }

    /// The relations to run on a mutant. Where none is seen to reach it, coverage may be blind.
    fn killers(&self, mutant: &Mutant) -> Vec<usize> {
        match self.reaching(mutant) {
            [] => (0..self.relations.len()).collect(),
            reaching => reaching.to_vec(),
        }
    }

    /// How many of the mutants of the annotated functions were killed, if they have any.
    fn annotated_killed(&self, judged: &[(Mutant, Vec<Verdict>)]) -> Option<Share> {
        let rows = || judged.iter().filter(|(mutant, _)| self.is_annotated(mutant));
        let killed = rows().filter(|(_, verdicts)| verdicts.iter().any(|it| it.kills()));
        Some(Share { count: killed.count(), of: rows().count() }).filter(|share| share.of > 0)
    }
}

fn no_score(text: String) -> Result<Answer> {
    Answer::new(text, Analysis::default())
}

fn unscored(failed: &[Outcome]) -> Result<Answer> {
    eprintln!(
        "error: relations fail on the code as it is, so they cannot be scored; mend them, or filter them out"
    );
    let mut json = json!(Analysis::default());
    json["failed"] = json!(failed);
    Ok(Answer::new(failures(failed), json)?.failing_if(true))
}

fn share(text: &str) -> Result<f64, String> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "write a share from 0 to 1, or a percentage such as 80%".into())
}
