//! Puts a relation to the prover, and holds its answer against the compiled function.

use std::path::PathBuf;
use std::time::Instant;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;
use mt_protocol::{Task, variable};
use mt_prove::{Answer, Case, Counterexample, Limits, Proof, Target};
use object::Object;
use serde::Serialize;

use crate::outcome::{Call, Outcome, Verdict};
use crate::registry::{Id, Relation};
use crate::workspace::Workspace;

const NO_SOLVER: &str = "proving needs the solver z3 on the PATH; install it with `apt install z3`, \
    `brew install z3` or `pip install z3-solver`";

#[derive(Clone, Copy, Default, Serialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    Proved,
    Refuted,
    #[default]
    Unknown,
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub id: Id,
    pub file: String,
    pub line: usize,
    #[serde(flatten)]
    pub detail: Detail,
    pub seconds: f64,
}

#[derive(Default, Serialize)]
pub struct Detail {
    pub result: Conclusion,
    /// Why it is unknown, how it is refuted, or what the proof is bounded by.
    pub reason: Option<String>,
    /// The length up to which a proof covers vectors.
    pub length: Option<usize>,
    pub condition: Option<String>,
    /// Whether no case fails but those that meet the condition.
    pub exact: bool,
    /// The follow-up that the condition is about, if the transform has several orders.
    pub follow_up: Option<String>,
    pub source: Option<String>,
    pub calls: Vec<Call>,
    /// For each call.
    pub branches: Vec<Vec<Branch>>,
    pub replay: Option<String>,
    pub saved: bool,
    /// What the test printed for the counterexample.
    pub report: Option<String>,
}

#[derive(Serialize, PartialEq)]
pub struct Branch {
    pub file: PathBuf,
    pub line: usize,
    /// `true`, `false`, or `arm` for the arm of a `match`.
    pub taken: String,
}

pub struct Prover<'a> {
    pub workspace: &'a Workspace,
    pub limits: Limits,
    pub saves: bool,
}

impl Prover<'_> {
    pub fn decide(&self, relation: &Relation) -> Result<Finding> {
        let (entry, started) = (&relation.entry, Instant::now());
        let detail = match self.ask(relation)? {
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

    fn ask(&self, Relation { entry, binary }: &Relation) -> Result<Answer> {
        if binary.target.edition == Edition::E2015 {
            return Ok(Answer::Unknown("the paths of edition 2015 are not supported".into()));
        }
        let program = &binary.invocation.program;
        let is_64 = || -> Result<bool> { Ok(object::File::parse(&*fs::read(program)?)?.is_64()) };
        let is_64 = is_64().with_context(|| format!("cannot read {}", program.display()))?;
        let target = Target {
            root: binary.target.src_path.clone().into(),
            base: self.workspace.root.clone(),
            features: binary.features.clone(),
            debug_assertions: entry.debug_assertions,
            pointer_width: if is_64 { 64 } else { 32 },
        };
        match mt_prove::prove(&target, &entry.id.test, &self.limits) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => bail!(NO_SOLVER),
            answer => answer.context("cannot start z3"),
        }
    }

    fn confirm_failure(&self, relation: &Relation, found: Counterexample) -> Result<Detail> {
        let Counterexample { case, panic, condition, calls } = found;
        let expected = if panic.is_some() { Verdict::Panicked } else { Verdict::Violated };
        let reason = panic
            .map_or("the relation is violated".into(), |it| format!("the function ends in {it}"));
        let outcome = play(relation, Task::Play, &case)?;
        if outcome.verdict != expected || (case.source.is_some() && outcome.source != case.source) {
            let source = case.source.as_deref().unwrap_or("one source");
            let hint = if reason.contains("overflow") { "; are overflow checks on?" } else { "" };
            return Ok(Detail::unknown(format!(
                "it seems that for {source} {reason}, but the compiled test does not confirm that{hint}"
            )));
        }
        let outcome = if self.saves { play(relation, Task::Save, &case)? } else { outcome };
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
    Proof { length, skips_overflow, witness }: &Proof,
) -> Result<Detail> {
    let bound = length.map(|most| format!("for lengths up to {most}"));
    let usual = Outcome::of(&relation.entry, &relation.job().set(variable::SAVE, 0).run()?)?;
    if usual.verdict.is_failure() {
        let (bound, verdict) =
            (bound.as_deref().unwrap_or("among those of `input`"), usual.verdict);
        let source = usual.source.map(|source| format!(" for {source}")).unwrap_or_default();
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

fn play(relation: &Relation, task: fn(String) -> Task, case: &Case) -> Result<Outcome> {
    Outcome::of(&relation.entry, &relation.job().task(task(case.choices.clone())).run()?)
}

impl Detail {
    fn unknown(reason: String) -> Self {
        Self { reason: Some(reason), ..Self::default() }
    }
}
