//! `cargo mt suite`

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::Package;
use clap::Args;
use fixedbitset::FixedBitSet;
use serde::Serialize;
use serde_json::json;

use super::Answer;
use super::run::failures;
use crate::coverage::{self, Atlas, Line, Stage, survey};
use crate::flags::{Running, Scope};
use crate::outcome::{Outcome, Verdict};
use crate::registry::{self, Relation};
use crate::table::{count, percent};
use crate::workspace::Workspace;
use crate::{cover, pool};

const CASES: u64 = 10_000;

#[derive(Args)]
pub struct Suite {
    /// Print the coverage, and save nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

/// What the long run of one relation reached.
struct Reach {
    outcome: Outcome,
    /// The slice of each case that is saved already.
    saved: Vec<FixedBitSet>,
    /// What any case executed, failing ones too.
    seen: FixedBitSet,
    /// The shortest choices that have each slice.
    found: HashMap<FixedBitSet, String>,
}

/// Lines in a row that no case executes.
#[derive(Serialize)]
struct Gap<'a> {
    file: &'a Path,
    line: usize,
    last_line: usize,
    text: &'a str,
}

impl Suite {
    pub fn answer(self) -> Result<Answer> {
        let workspace = Workspace::open(&self.scope)?;
        let mut relations = registry::runnable_in(&workspace, coverage::build(&workspace)?)?;
        relations.retain(|relation| !relation.entry.should_fail);
        ensure!(
            !relations.is_empty(),
            "these relations are all marked `should_fail`, and such a test saves nothing"
        );
        let atlas = Atlas::new(&workspace.root, &workspace.target, &relations)?;
        let product = atlas.product(|file| !is_test_support(&workspace, &relations, file));
        let reaches = pool::map("Running", self.running.jobs(), &relations, |relation| {
            self.reach(&atlas, &product, relation)
        })?;

        let mut reached = FixedBitSet::new();
        reaches.iter().flat_map(|reach| &reach.saved).for_each(|slice| reached.union_with(slice));
        let mut candidates: Vec<(&String, usize, &FixedBitSet)> = Vec::new();
        for (relation, reach) in
            reaches.iter().enumerate().filter(|(_, reach)| reach.outcome.passed)
        {
            candidates
                .extend(reach.found.iter().map(|(slice, choices)| (choices, relation, slice)));
        }
        candidates.sort_by_key(|&(choices, relation, _)| (choices.len(), choices, relation));
        // A relation without a case would be vacuous in a run of the suite alone, so its first is a gain too.
        let gains = candidates.iter().map(|&(_, relation, slice)| {
            let first = reaches[relation].saved.is_empty().then_some(product.len() + relation);
            slice.difference(&reached).chain(first).collect()
        });
        let gains: Vec<FixedBitSet> = gains.collect();
        let chosen = cover::smallest(&gains).chosen;
        if !self.dry_run {
            for &(choices, relation, _) in chosen.iter().map(|&index| &candidates[index]) {
                save(&relations[relation], choices)?;
            }
        }

        let seen = reaches.iter().fold(FixedBitSet::new(), |seen, reach| &seen | &reach.seen);
        let (mut all, covered) = (atlas.lines_of(&product), atlas.lines_of(&seen));
        // A package counts if it has a relation, or if a case executes any of it.
        let package = |file: &Path| {
            workspace.package_of(&workspace.root.join(file)).map(|package| &package.id)
        };
        let tested = relations.iter().map(|relation| &relation.binary.package);
        let counted: BTreeSet<_> =
            covered.iter().filter_map(|(file, _)| package(file)).chain(tested).collect();
        all.retain(|(file, _)| package(file).is_some_and(|package| counted.contains(package)));
        let gaps = gaps(&atlas, &all, &covered);
        let kept: usize = reaches.iter().map(|reach| reach.saved.len()).sum();
        let outcomes: Vec<Outcome> = reaches.into_iter().map(|reach| reach.outcome).collect();
        let mut text = failures(&outcomes);
        text.extend((!gaps.is_empty()).then_some("no relation reaches:\n"));
        for Gap { file, line, last_line, text: code } in &gaps {
            let more = if last_line > line { format!("-{last_line}") } else { String::new() };
            let _ = writeln!(text, "  {}:{line}{more}  {code}", file.display());
        }
        let (ran, cases) =
            (outcomes.iter().map(|outcome| outcome.cases).sum::<u64>(), kept + chosen.len());
        let failed = outcomes.iter().any(|outcome| !outcome.passed);
        let share = if failed { "what the passing relations reach" } else { "that" };
        let fate = if self.dry_run { "not saved" } else { "saved in metamorphic-cases/" };
        let _ = writeln!(
            text,
            "\n{ran} cases reach {} of {} ({})",
            covered.len(),
            count(all.len(), "line"),
            percent(covered.len(), all.len())
        );
        let _ = write!(
            text,
            "the suite keeps {share} with {}: {} new, {fate}",
            count(cases, "case"),
            chosen.len()
        );
        let json = json!({ "cases": cases, "new": chosen.len(), "covered": covered.len(), "total": all.len(), "unreached": gaps });
        Ok(Answer::new(text.trim_start().to_owned(), json)?.failing_if(failed))
    }

    fn reach(&self, atlas: &Atlas, product: &FixedBitSet, relation: &Relation) -> Result<Reach> {
        let job = relation.job().with(&self.running.repeatable_variables());
        let mut seen = FixedBitSet::new();
        let (mut saved, mut found) = (Vec::new(), HashMap::<_, String>::new());
        let outcome = survey(
            atlas,
            relation,
            job,
            self.running.cases.is_none().then_some(CASES),
            |sample| {
                let slice = &sample.slice() & product;
                seen.union_with(&slice);
                match (sample.stage, sample.verdict) {
                    (Stage::Saved, _) => saved.push(slice),
                    (Stage::Search, Verdict::Held) => {
                        let shortest = found.entry(slice).or_insert_with(|| sample.choices.clone());
                        if sample.choices.len() < shortest.len() {
                            *shortest = sample.choices;
                        }
                    }
                    _ => {}
                }
            },
        )?;
        Ok(Reach { outcome, saved, seen, found })
    }
}

/// Whether the file is among a package's tests, benchmarks or examples, and has no relation itself.
fn is_test_support(workspace: &Workspace, relations: &[Relation], file: &Path) -> bool {
    let is_aside = |package: &Package| {
        ["tests", "benches", "examples"]
            .iter()
            .any(|folder| file.starts_with(package.manifest_path.with_file_name(folder)))
    };
    workspace.package_of(file).is_some_and(is_aside)
        && !relations.iter().any(|relation| file.ends_with(&relation.entry.file))
}

fn save(relation: &Relation, choices: &str) -> Result<()> {
    let outcome =
        Outcome::of(&relation.entry, &relation.job().task(format!("save {choices}")).run()?)?;
    ensure!(outcome.saved, "a case was not saved:\n{}", outcome.report);
    Ok(())
}

fn gaps<'a>(atlas: &'a Atlas, all: &BTreeSet<&'a Line>, covered: &BTreeSet<&Line>) -> Vec<Gap<'a>> {
    /// A longer stretch without code is likely to lie between two functions.
    const NEAR: usize = 2;
    let lines: Vec<&Line> = all.iter().copied().collect();
    let runs = lines.chunk_by(|a, b| {
        a.0 == b.0 && b.1 - a.1 <= NEAR && covered.contains(a) == covered.contains(b)
    });
    let gaps = runs.filter(|run| !covered.contains(run[0])).map(|run| Gap {
        file: &run[0].0,
        line: run[0].1,
        last_line: run[run.len() - 1].1,
        text: atlas.text(run[0]).trim(),
    });
    gaps.collect()
}
