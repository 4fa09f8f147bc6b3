//! Orders suggestions by the mutants that they kill.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::copy::Scratch;
use super::search::Found;
use crate::flags::Running;
use crate::mutation::{Charge, Mutant, Mutator};
use crate::outcome::{Outcome, Verdict};
use crate::registry::{self, Entry, Relation};
use crate::workspace::Workspace;
use crate::{binaries, pool};

pub fn rank(
    workspace: &Workspace,
    running: &Running,
    whole_crate: bool,
    found: &mut [Found],
) -> Result<()> {
    let copy = Scratch::of(workspace)?;
    for found in found.iter().filter(|found| !found.relations.is_empty()) {
        let attributes: Vec<&str> = found.relations.iter().map(|it| &*it.attribute).collect();
        copy.paste(&found.file, found.line, &attributes.join(" "))?;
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
    let variables = Running { seed: running.seed.or(Some(0)), cases: None, ..running.clone() };
    let variables = variables.variables();
    let baseline = pool::map("Running", running.jobs(), &relations, |relation| {
        Outcome::of(&relation.entry, &relation.job().with(&variables).task("verdict").run()?)
    })?;
    let mut times = Vec::new();
    for Outcome { id, passed, seconds, report, .. } in baseline {
        ensure!(
            passed,
            "a suggestion failed once it was pasted; search again, with more --cases\n{report}"
        );
        times.push((id, Duration::from_secs_f64(seconds)));
    }

    let mutator = Mutator::new(workspace, &relations);
    let mut mutants = mutator.list()?;
    let bears_on = |mutant: &Mutant, entry: &Entry| whole_crate || mutant.is_under(entry);
    mutants.retain(|mutant| relations.iter().any(|relation| bears_on(mutant, &relation.entry)));
    ensure!(
        !mutants.is_empty(),
        "there are no mutants: cargo-mutants changes only libraries and binaries, outside `cfg(test)`; for marked wrappers in tests, add --whole-crate"
    );
    let jobs = running.jobs.map_or(1, Into::into);
    let judged = mutator.try_all(&mutants, &Charge { relations: times, variables }, jobs)?;

    for found in found {
        let own = relations.iter().enumerate().filter_map(|(column, relation)| {
            Some((column, position(found, &relation.entry)?, &relation.entry))
        });
        let own: Vec<(usize, usize, &Entry)> = own.collect();
        let Some(&(_, _, entry)) = own.first() else { continue };
        let rows = || judged.iter().filter(|(mutant, _)| bears_on(mutant, entry)).map(|row| &row.1);
        for &(column, position, _) in &own {
            let killed = rows().filter(|verdicts| verdicts[column] != Verdict::Held).count();
            found.relations[position].killed = Some(killed);
        }
        let kills = |row: &&Vec<Verdict>| own.iter().any(|own| row[own.0] != Verdict::Held);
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
