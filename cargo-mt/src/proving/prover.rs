//! Puts a relation to the prover, and holds its answer against the binary.

use std::io;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use mt_protocol::{Task, variable};
use mt_prove::{Answer, Counterexample, Limits, Program, Proof, Target};

use super::finding::{Branch, Conclusion, Detail, Finding};
use crate::outcome::{Outcome, Verdict};
use crate::registry::Relation;
use crate::workspace::Workspace;

const NO_SOLVER: &str = "proving needs the solver z3 on the PATH; install it with `apt install z3`, \
    `brew install z3` or `pip install z3-solver`";

/// The longest source that is named in a row of the table.
const LONGEST_SOURCE: usize = 80;

pub struct Prover<'a> {
    pub workspace: &'a Workspace,
    pub limits: Limits,
    pub saves: bool,
}

impl Prover<'_> {
    pub fn decide(&self, program: &Program, relation: &Relation) -> Result<Finding> {
        let (entry, started) = (&relation.entry, Instant::now());
        let detail = match self.ask(program, &entry.id.test)? {
            Answer::Proved(proof) => confirm_proof(relation, &proof)?,
            Answer::Refuted(counterexample) => self.confirm_failure(relation, *counterexample)?,
            Answer::Unknown(reason) => Detail::unknown(reason),
        };
        let seconds = started.elapsed().as_secs_f64();
        Ok(Finding {
            id: entry.id.clone(),
            file: entry.file.clone(),
            line: entry.line,
            detail,
            seconds,
        })
    }

    fn ask(&self, program: &Program, test: &str) -> Result<Answer> {
        match mt_prove::prove(Target { program, test, base: &self.workspace.root }, &self.limits) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => bail!(NO_SOLVER),
            answer => answer.context("cannot start z3"),
        }
    }

    fn confirm_failure(&self, relation: &Relation, found: Counterexample) -> Result<Detail> {
        let Counterexample { choices, panic, condition, calls } = found;
        let outcome = play(relation, Task::Play, &choices)?;
        let expected = if panic.is_some() { Verdict::Panicked } else { Verdict::Violated };
        let reason = panic
            .map_or("the relation is violated".into(), |it| format!("the function ends in {it}"));
        if outcome.verdict != expected {
            return Ok(Detail::unknown(format!(
                "it seems that in some case {reason}, but the compiled test does not confirm that"
            )));
        }
        let outcome = if self.saves { play(relation, Task::Save, &choices)? } else { outcome };
        let branch = |it: mt_prove::Decision| {
            let taken = it.condition.map_or("arm".into(), |holds| holds.to_string());
            Branch { file: it.file, line: it.line, taken }
        };
        Ok(Detail {
            result: Conclusion::Refuted,
            reason: Some(reason),
            length: None,
            exact: condition.as_ref().is_some_and(|it| it.is_exact),
            follow_up: condition.as_ref().and_then(|it| it.follow_up.clone()),
            condition: condition.map(|it| it.text),
            source: outcome.source,
            calls: outcome.calls.unwrap_or_default(),
            branches: calls
                .into_iter()
                .map(|call| call.into_iter().map(branch).collect())
                .collect(),
            replay: outcome.replay,
            saved: outcome.saved,
            report: Some(outcome.report),
        })
    }
}

/// The proof's own case must hold, and no case of a usual run may fail.
fn confirm_proof(
    relation: &Relation,
    Proof { length, depth, skips_overflow, witness }: &Proof,
) -> Result<Detail> {
    let bounds = [("lengths", length), ("depths", depth)].into_iter();
    let bounds = bounds.filter_map(|(what, most)| Some(format!("{what} up to {}", (*most)?)));
    let bound = bounds.reduce(|a, b| format!("{a} and {b}")).map(|it| format!("for {it}"));
    let usual = Outcome::of(&relation.entry, &relation.job().set(variable::SAVE, 0).run()?)?;
    if usual.verdict.is_failure() {
        let (bound, verdict) =
            (bound.as_deref().unwrap_or("among those of `input`"), usual.verdict);
        let source = usual.source.filter(|source| source.len() <= LONGEST_SOURCE);
        let source = source.map(|source| format!(" for {source}")).unwrap_or_default();
        return Ok(Detail::unknown(format!(
            "no case seems to fail {bound}, but a run of the test ends as `{verdict}`{source}"
        )));
    }
    if play(relation, Task::Play, witness)?.verdict != Verdict::Held {
        return Ok(Detail::unknown(
            "the compiled test does not confirm a case that should hold".into(),
        ));
    }
    let overflow = skips_overflow.then(|| "where the transform does not overflow".to_owned());
    let reason = bound.into_iter().chain(overflow).reduce(|a, b| format!("{a}, {b}"));
    Ok(Detail { result: Conclusion::Proved, reason, length: *length, ..Detail::default() })
}

fn play(relation: &Relation, task: fn(String) -> Task, choices: &str) -> Result<Outcome> {
    Outcome::of(&relation.entry, &relation.job().task(task(choices.into())).run()?)
}
