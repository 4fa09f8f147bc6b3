//! Tries the mutants of the most suspicious lines, for one under which the relation holds.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use mt_protocol::{Task, variable};

use super::explanation::Explanation;
use super::ranking::{Suspect, order};
use crate::flags::Running;
use crate::interrupt;
use crate::mutation::{self, Mutant, MutantBuild, Planted, Tried};
use crate::outcome::Verdict;
use crate::registry::Relation;
use crate::workspace::Workspace;

/// So many lines of each explanation are mutated.
const LINES: usize = 15;

/// How long a case and a whole run may take under a mutant.
const CASE_LIMIT: Duration = Duration::from_secs(1);
const RUN_LIMIT: Duration = Duration::from_secs(30);

/// `held` has for each relation whether it holds on the code as it is.
pub fn add_mends(
    workspace: &Workspace,
    (relations, held): (&[Relation], &[bool]),
    running: &Running,
    explanations: &mut [Explanation],
) -> Result<()> {
    let is_on = |mutant: &Mutant, Suspect { code, .. }: &Suspect| {
        code.line == mutant.place().0 && Path::new(&code.file) == Path::new(&mutant.file)
    };
    let bears_on = |mutant: &Mutant, it: &Explanation| {
        it.lines.iter().take(LINES).any(|line| is_on(mutant, line))
    };
    let tops = explanations.iter().flat_map(|it| it.lines.iter().take(LINES));
    let files = BTreeSet::from_iter(tops.map(|suspect| &suspect.code.file));
    // To list all of a large crate is slow. Any character stands for one that a glob would take as special.
    let glob = |file: &&String| file.replace('\\', "/").replace(|c| "*[]{}!".contains(c), "?");
    let flags = Vec::from_iter(files.iter().map(|file| format!("--file={}", glob(file)).into()));
    if flags.is_empty() {
        return Ok(());
    }
    let mut mutants = mutation::list(workspace, &workspace.package_names(files), &flags)?;
    // A function that always gives one answer has most relations.
    mutants.retain(|mutant| {
        !mutant.replaces_a_body() && explanations.iter().any(|it| bears_on(mutant, it))
    });
    if mutants.is_empty() {
        return Ok(());
    }

    let variables = running.variables();
    let holds = |build: &MutantBuild, relation: usize, seed: &str, task| -> Result<bool> {
        let (outcome, _) = build.run(relation, |job| {
            let job = job.with(&variables).set(variable::SEED, seed).task(task);
            job.set(variable::TIMEOUT, CASE_LIMIT.as_secs_f64()).limit(RUN_LIMIT)
        })?;
        Ok(outcome.verdict == Verdict::Held)
    };
    let mends = |build: &MutantBuild, explanation: &Explanation| -> Result<bool> {
        let Some(own) = relations.iter().position(|it| it.entry.id == explanation.id) else {
            return Ok(false);
        };
        let function =
            |index: usize| (&relations[index].entry.file, relations[index].entry.function.as_str());
        let others =
            (0..relations.len()).filter(|&other| held[other] && function(other) == function(own));
        let cases = explanation.played.iter().map(|choices| (own, Task::Play(choices.clone())));
        for (relation, task) in
            cases.chain([own].into_iter().chain(others).map(|it| (it, Task::Verdict)))
        {
            if !holds(build, relation, explanation.seed.as_deref().unwrap_or("0"), task)? {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let planted = Planted::new(workspace, relations, &mutants)?;
    // Every mutant would seem to mend a failure that does not come again.
    let repeats = explanations.iter().map(|it| Ok(!mends(&planted.build, it)?));
    let repeats = repeats.collect::<Result<Vec<bool>>>()?;
    let tried = planted.try_each(running.jobs(), |number, build| {
        let is_mended =
            |(it, &repeats)| Ok(repeats && bears_on(&mutants[number], it) && mends(build, it)?);
        explanations.iter().zip(&repeats).map(is_mended).collect::<Result<Vec<bool>>>()
    })?;
    interrupt::check()?;

    for (mutant, tried) in mutants.iter().zip(tried) {
        let Tried::Viable(mended) = tried else { continue };
        for (explanation, _) in
            explanations.iter_mut().zip(mended).filter(|(_, is_mended)| *is_mended)
        {
            let line = explanation.lines.iter_mut().find(|line| is_on(mutant, line));
            line.into_iter().for_each(|line| line.mends.push(mutant.change().into()));
        }
    }
    explanations.iter_mut().for_each(|explanation| order(&mut explanation.lines));
    Ok(())
}
