//! `cargo mt suite`

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use fixedbitset::FixedBitSet;
use mt_protocol::Task;
use mt_protocol::survey::Stage;
use serde::Serialize;

use super::Answer;
use super::outcome_text::failures;
use crate::coverage::{self, CoverageMap, Line, survey};
use crate::flags::{Running, Scope};
use crate::outcome::{Outcome, Verdict};
use crate::registry::{self, Relation};
use crate::table::{count, percent};
use crate::workspace::Workspace;
use crate::{pool, set_cover};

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
struct RelationCoverage {
    outcome: Outcome,
    /// The slice of each case that is saved already.
    saved: Vec<FixedBitSet>,
    /// What any case executed, failing ones too.
    seen: FixedBitSet,
    /// The cheapest case that has each slice.
    found: HashMap<FixedBitSet, Case>,
}

/// The cheaper and then the shorter is the lesser.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    cost: u64,
    len: usize,
    choices: String,
}

#[derive(Serialize)]
struct Summary<'a> {
    cases: usize,
    new: usize,
    covered: usize,
    total: usize,
    unreached: Vec<Gap<'a>>,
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
        let coverage_map = CoverageMap::new(&workspace, &relations)?;
        let product = coverage_map.product(|file| !is_test_support(&workspace, &relations, file));
        let coverages = pool::map("Running", self.running.jobs(), &relations, |relation| {
            self.measure(&coverage_map, &product, relation)
        })?;

        let chosen = choose(&coverages, product.len());
        if !self.dry_run {
            let mut places = Vec::from_iter(coverages.iter().map(|it| it.saved.len() as u64));
            for &(relation, choices) in &chosen {
                places[relation] += 1;
                save(&relations[relation], Task::Keep(places[relation], choices.to_owned()))?;
            }
        }

        let seen =
            coverages.iter().fold(FixedBitSet::new(), |seen, coverage| &seen | &coverage.seen);
        let covered = coverage_map.lines_of(&seen);
        let all = counted_lines(&workspace, &relations, coverage_map.lines_of(&product), &covered);
        let summary = Summary {
            cases: coverages.iter().map(|coverage| coverage.saved.len()).sum::<usize>()
                + chosen.len(),
            new: chosen.len(),
            covered: covered.len(),
            total: all.len(),
            unreached: gaps(&coverage_map, &all, &covered),
        };
        let outcomes: Vec<Outcome> =
            coverages.into_iter().map(|coverage| coverage.outcome).collect();
        let failed = outcomes.iter().any(|outcome| !outcome.passed);
        Ok(Answer::new(self.describe(&summary, &outcomes, failed), &summary)?.failing_if(failed))
    }

    fn describe(&self, summary: &Summary<'_>, outcomes: &[Outcome], failed: bool) -> String {
        let Summary { cases, new, covered, total, ref unreached } = *summary;
        let mut text = failures(outcomes);
        text.extend((!unreached.is_empty()).then_some("no relation reaches:\n"));
        for Gap { file, line, last_line, text: code } in unreached {
            let more = if last_line > line { format!("-{last_line}") } else { String::new() };
            let _ = writeln!(text, "  {}:{line}{more}  {code}", file.display());
        }
        let ran: u64 = outcomes.iter().map(|outcome| outcome.cases).sum();
        let (lines, share) = (count(total, "line"), percent(covered, total));
        let _ = writeln!(text, "\n{ran} cases reach {covered} of {lines} ({share})");
        let kept = if failed { "what the passing relations reach" } else { "that" };
        let fate = if self.dry_run { "not saved" } else { "saved in metamorphic-cases/" };
        let _ =
            write!(text, "the suite keeps {kept} with {}: {new} new, {fate}", count(cases, "case"));
        text.trim_start().to_owned()
    }

    fn measure(
        &self,
        coverage_map: &CoverageMap,
        product: &FixedBitSet,
        relation: &Relation,
    ) -> Result<RelationCoverage> {
        let job = relation.job().with(&self.running.repeatable_variables());
        let mut seen = FixedBitSet::new();
        let (mut saved, mut found) = (Vec::new(), HashMap::<_, Case>::new());
        let exit = survey(
            coverage_map,
            relation,
            job,
            Task::Cover(self.running.cases.is_none().then_some(CASES)),
            |sample| {
                let slice = &sample.slice() & product;
                seen.union_with(&slice);
                match (sample.stage, sample.verdict) {
                    (Stage::Saved, _) => saved.push(slice),
                    (Stage::Search, Verdict::Held) => {
                        let case = Case {
                            cost: sample.cost(),
                            len: sample.choices.len(),
                            choices: sample.choices,
                        };
                        let cheapest = found.entry(slice).or_insert_with(|| case.clone());
                        if case < *cheapest {
                            *cheapest = case;
                        }
                    }
                    _ => {}
                }
            },
        )?;
        Ok(RelationCoverage { outcome: Outcome::of(&relation.entry, &exit)?, saved, seen, found })
    }
}

/// Few cases that, with the saved ones, reach all that the passing relations did. Each is the position
/// of its relation, and its choices. Each adds more than those after it. Slices have `width` bits.
fn choose(coverages: &[RelationCoverage], width: usize) -> Vec<(usize, &str)> {
    let mut reached = FixedBitSet::new();
    coverages
        .iter()
        .flat_map(|coverage| &coverage.saved)
        .for_each(|slice| reached.union_with(slice));
    let mut candidates: Vec<(usize, &Case, &FixedBitSet)> = Vec::new();
    for (relation, coverage) in
        coverages.iter().enumerate().filter(|(_, coverage)| coverage.outcome.passed)
    {
        candidates.extend(coverage.found.iter().map(|(slice, case)| (relation, case, slice)));
    }
    candidates.sort_by_key(|&(relation, case, _)| (case, relation));
    // A relation without a case would be vacuous in a run of the suite alone, so its first is a gain too.
    let gains = candidates.iter().map(|&(relation, _, slice)| {
        let first = coverages[relation].saved.is_empty().then_some(width + relation);
        slice.difference(&reached).chain(first).collect()
    });
    let gains = Vec::from_iter(gains);
    let chosen = set_cover::largest_first(&gains, set_cover::smallest(&gains).chosen);
    chosen.into_iter().map(|index| (candidates[index].0, &*candidates[index].1.choices)).collect()
}

/// Of `all` lines, those of the packages that have a relation or a line that is `covered`.
fn counted_lines<'a>(
    workspace: &Workspace,
    relations: &[Relation],
    mut all: BTreeSet<&'a Line>,
    covered: &BTreeSet<&Line>,
) -> BTreeSet<&'a Line> {
    let package =
        |file: &Path| workspace.package_of(&workspace.root.join(file)).map(|package| &package.id);
    let tested = relations.iter().map(|relation| &relation.binary.package);
    let counted: BTreeSet<_> =
        covered.iter().filter_map(|(file, _)| package(file)).chain(tested).collect();
    all.retain(|(file, _)| package(file).is_some_and(|package| counted.contains(package)));
    all
}

/// Whether the file is among a package's tests, benchmarks or examples, and has no relation itself.
fn is_test_support(workspace: &Workspace, relations: &[Relation], file: &Path) -> bool {
    workspace.is_aside(file)
        && !relations.iter().any(|relation| file.ends_with(&relation.entry.file))
}

fn save(relation: &Relation, task: Task) -> Result<()> {
    let outcome = Outcome::of(&relation.entry, &relation.job().task(task).run()?)?;
    ensure!(outcome.saved, "a case was not saved:\n{}", outcome.report);
    Ok(())
}

fn gaps<'a>(
    coverage_map: &'a CoverageMap,
    all: &BTreeSet<&'a Line>,
    covered: &BTreeSet<&Line>,
) -> Vec<Gap<'a>> {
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
        text: coverage_map.text(run[0]).trim(),
    });
    gaps.collect()
}
