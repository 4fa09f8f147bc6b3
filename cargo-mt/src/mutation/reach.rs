//! Which relations execute the code of which mutants.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use mt_protocol::Task;

use super::listing::Mutant;
use super::planted::originals;
use crate::coverage::{CoverageMap, Line};
use crate::flags::Running;
use crate::outcome::Outcome;
use crate::pool;
use crate::registry::Relation;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Reach {
    /// The lines that each relation executes.
    executed: Vec<BTreeSet<Line>>,
    /// All that can be seen to run.
    measured: BTreeSet<Line>,
}

impl Reach {
    /// Runs the relations of a coverage build. The inner error has those that fail.
    pub fn measure(
        workspace: &Workspace,
        relations: &[Relation],
        running: &Running,
    ) -> Result<Result<Self, Vec<Outcome>>> {
        if relations.iter().any(|relation| relation.entry.is_of_first_release()) {
            eprintln!(
                "warning: this mt-core cannot tell what its relations reach; upgrade mt-core"
            );
            return Ok(Ok(Self::default()));
        }
        let (map, variables) =
            (CoverageMap::new(workspace, relations)?, running.repeatable_variables());
        let runs = pool::map("Running", running.jobs(), relations, |relation| {
            let exit = relation.job().with(&variables).task(Task::Reach).run()?;
            Ok(match Outcome::of(&relation.entry, &exit)? {
                outcome if outcome.passed => {
                    Ok(map.lines_of(&map.reached(&exit)?).into_iter().cloned().collect())
                }
                outcome => Err(Box::new(outcome)),
            })
        })?;
        let (mut executed, mut failed) = (Vec::new(), Vec::new());
        for run in runs {
            match run {
                Ok(lines) => executed.push(lines),
                Err(outcome) => failed.push(*outcome),
            }
        }
        let measured = map.measured_lines().into_iter().cloned().collect();
        Ok(if failed.is_empty() { Ok(Self { executed, measured }) } else { Err(failed) })
    }

    /// If not, it has nothing reached.
    pub fn is_known(&self) -> bool {
        !self.executed.is_empty()
    }

    /// The names of those that have a line which is executed.
    pub fn packages(&self, workspace: &Workspace) -> BTreeSet<String> {
        let files = BTreeSet::from_iter(self.executed.iter().flatten().map(|(file, _)| file));
        workspace.package_names(files)
    }

    /// For each mutant, the positions of the relations that reach it.
    pub fn of(&self, workspace: &Workspace, mutants: &[Mutant]) -> Result<Vec<Vec<usize>>> {
        let originals = originals(workspace, mutants)?;
        let of_one = |mutant: &Mutant| {
            let (original, file) = (&originals[&*mutant.file], PathBuf::from(&mutant.file));
            let has = |set: &BTreeSet<Line>, lines: RangeInclusive<usize>| {
                set.range((file.clone(), *lines.start())..=(file.clone(), *lines.end()))
                    .next()
                    .is_some()
            };
            let reaching = |lines: RangeInclusive<usize>| {
                Vec::from_iter(
                    (0..self.executed.len()).filter(|&it| has(&self.executed[it], lines.clone())),
                )
            };
            let own = original.first_line(mutant)..=mutant.span.end.line;
            match &mutant.function {
                // The compiler runs a constant, which leaves no trace of who uses it.
                _ if original.is_constant(mutant) && !reaching(0..=usize::MAX).is_empty() => {
                    Vec::from_iter(0..self.executed.len())
                }
                Some(function) if mutant.replaces_a_body() || !has(&self.measured, own.clone()) => {
                    reaching(function.span.lines())
                }
                _ => reaching(own),
            }
        };
        Ok(mutants.iter().map(of_one).collect())
    }
}
