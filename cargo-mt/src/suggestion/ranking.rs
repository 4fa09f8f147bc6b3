//! Orders suggestions by the mutants that they kill.

use std::cmp::Reverse;

use anyhow::{Result, anyhow, ensure};

use super::pasting::paste;
use super::search::Found;
use crate::copy::WorkspaceCopy;
use crate::flags::Running;
use crate::mutation::{self, Baseline, Mutant, Planted};
use crate::outcome::Verdict;
use crate::registry::{self, Entry, Relation};
use crate::workspace::Workspace;
use crate::{binaries, interrupt};

pub fn rank(
    workspace: &Workspace,
    running: &Running,
    whole_crate: bool,
    found: &mut [Found],
) -> Result<()> {
    let copy = WorkspaceCopy::of(workspace, "suggest")?;
    for found in found.iter().filter(|found| !found.relations.is_empty()) {
        let attributes: Vec<&str> = found.relations.iter().map(|it| &*it.attribute).collect();
        paste(&copy, &found.file, found.line, &attributes.join(" "))?;
    }
    let workspace = &copy.workspace;
    let mut relations =
        registry::matching(workspace, binaries::build(workspace, &workspace.target, &[])?)?;
    relations.retain(|Relation { entry, .. }| {
        !entry.ignore && found.iter().any(|found| position(found, entry).is_some())
    });
    ensure!(
        !relations.is_empty(),
        "the suggestions are all marked `ignore`, so none can be scored"
    );

    // The search's budget is far more than a mutant needs.
    let running = Running { cases: None, ..running.clone() };
    let bears_on = |mutant: &Mutant, entry: &Entry| whole_crate || mutant.is_under(entry);
    let killers = |mutant: &Mutant| {
        Vec::from_iter((0..relations.len()).filter(|&it| bears_on(mutant, &relations[it].entry)))
    };
    let packages = relations.iter().map(|relation| relation.entry.id.package.clone()).collect();
    let mut mutants = mutation::list(workspace, &packages, &[])?;
    mutants.retain(|mutant| !killers(mutant).is_empty());
    ensure!(!mutants.is_empty(), "{}; for wrappers in tests, add --whole-crate", mutation::NONE);

    let mut planted = Planted::new(workspace, &relations, &mutants)?;
    let baseline = Baseline::measure(&mut planted, &running)?.map_err(|failed| {
        anyhow!(
            "a suggestion failed once it was pasted; search again, with more --cases\n{}",
            failed[0].report
        )
    })?;
    let judged = baseline.judge(planted, &Vec::from_iter(mutants.iter().map(killers)))?.viable;
    interrupt::check()?;

    for found in found {
        let own = relations.iter().enumerate().filter_map(|(column, relation)| {
            Some((column, position(found, &relation.entry)?, &relation.entry))
        });
        let own: Vec<(usize, usize, &Entry)> = own.collect();
        let Some(&(_, _, entry)) = own.first() else { continue };
        let rows = || judged.iter().filter(|(mutant, _)| bears_on(mutant, entry)).map(|row| &row.1);
        for &(column, position, _) in &own {
            let killed = rows().filter(|verdicts| verdicts[column].kills()).count();
            found.relations[position].killed = Some(killed);
        }
        let kills = |row: &&Vec<Verdict>| own.iter().any(|own| row[own.0].kills());
        (found.mutants, found.killed) = (Some(rows().count()), Some(rows().filter(kills).count()));
        found.relations.sort_by_key(|suggestion| Reverse(suggestion.killed));
    }
    Ok(())
}

/// Which of the suggestions a relation of the copy is.
fn position(found: &Found, entry: &Entry) -> Option<usize> {
    let is_same = |suggestion| found.test_of(suggestion) == entry.id.test;
    found.relations.iter().position(is_same).filter(|_| found.file == entry.file)
}
