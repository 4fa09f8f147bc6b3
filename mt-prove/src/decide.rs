//! Asks the questions that make a proof: can a case fail, is any case not covered, is there one at all?

use std::cell::RefCell;
use std::io;
use std::time::{Duration, Instant};

use mt_protocol::label::Kind;
use mt_protocol::proving::START;
use rustc_hash::FxHashMap;

use crate::answer::{Answer, Proof};
use crate::explain::{Explainer, Failures, choices};
use crate::facts::Abstraction;
use crate::llvm::{Metadata, Symbol};
use crate::machine::{Context, Ending, Globals, Lines, Machine, Record};
use crate::request::{Limits, Target};
use crate::solver::{Outcome, Solver};
use crate::terms::{Model, Term, Terms};
use crate::unknown::{Result, Unknown, unknown};

/// The time for asking whether a loop can go on. Without an answer, it is taken that it can.
const QUICK_QUERY: Duration = Duration::from_secs(2);

struct Prover<'a> {
    context: Context<'a>,
    solver: &'a RefCell<Solver<'a>>,
    /// The first thing found that rules out a proof. A counterexample may still turn up.
    obstacle: Option<Unknown>,
}

pub(crate) fn decide(target: Target<'_>, limits: &Limits) -> io::Result<Answer> {
    let terms = &Terms::default();
    let solver = &RefCell::new(Solver::start(terms)?);
    let (start, registration) = match entry(target) {
        Ok(entry) => entry,
        Err(reason) => return Ok(Answer::Unknown(reason.0)),
    };
    let (deadline, answers) = (Instant::now() + limits.time, RefCell::new(FxHashMap::default()));
    let may_hold = &|formula| {
        *answers.borrow_mut().entry(formula).or_insert_with(|| {
            let outcome =
                solver.borrow_mut().solve(formula, deadline.min(Instant::now() + QUICK_QUERY));
            !matches!(outcome, Ok(Outcome::Impossible))
        })
    };
    let (abstraction, globals) = (&Abstraction::new(terms), &Globals::new(target.program, terms));
    let lines = &Lines { base: target.base.into(), engine: source_folder(start) };
    let context = Context { terms, abstraction, globals, lines, limits, deadline, may_hold };

    let (mut machine, mut prover) =
        (Machine::new(context), Prover { context, solver, obstacle: None });
    let answer = machine.set_up(start, registration).and_then(|()| prover.search(&mut machine));
    Ok(answer.unwrap_or_else(|last| Answer::Unknown(prover.obstacle.unwrap_or(last).0)))
}

/// The engine's function that runs a relation for the prover, and the relation's registration.
fn entry(Target { program, test, .. }: Target<'_>) -> Result<(Symbol<'_>, Symbol<'_>)> {
    let is_label = |text: &[u8]| {
        [Kind::Relation, Kind::IgnoredRelation].iter().any(|kind| kind.test_at(text) == Some(test))
    };
    match (program.function(START)?, &program.pointers_to(is_label)?[..]) {
        (None, _) => unknown("this release of mt-core cannot be proved on; upgrade mt-core"),
        (Some(start), &[registration]) => Ok((start, registration)),
        _ => unknown("the relation is not found in the compiled code"),
    }
}

/// The `src` of the crate that has the function.
fn source_folder(function: Symbol<'_>) -> Option<std::path::PathBuf> {
    let file = Metadata::new(function.module, function.function().ok()?.debug?).file()?;
    Some(file.ancestors().find(|folder| folder.ends_with("src"))?.into())
}

impl<'a> Prover<'a> {
    fn search(&mut self, machine: &mut Machine<'a>) -> Result<Answer> {
        let terms = self.context.terms;
        let (mut witness, mut length, mut depth, mut skips_overflow) = (None, None, None, false);
        loop {
            let record = machine.case()?;
            let failures = Failures::of(terms, &record);
            if let Some(model) = self.solve(terms.or(failures.violated, failures.panicked))? {
                let solver = &mut *self.solver.borrow_mut();
                let explainer = Explainer::new(self.context, &record, solver);
                return Ok(Answer::Refuted(explainer.counterexample(&failures, model).into()));
            }
            if self.obstacle.is_none() {
                self.obstacle =
                    self.solve(failures.undecided)?.map(|model| self.obstacle_at(&record, &model));
            }
            if witness.is_none() {
                let holds = record.when(terms, |ending| *ending == Ending::Held);
                witness = self.solve(holds)?.map(|model| choices(&record, &model));
            }
            skips_overflow |= !record.overflows.is_empty();
            length = length.into_iter().chain(record.longest).min();
            depth = depth.or(record.deepest);
            if !machine.advance() {
                break;
            }
        }
        match (self.obstacle.take(), witness) {
            (Some(obstacle), _) => Err(obstacle),
            (None, Some(witness)) => {
                Ok(Answer::Proved(Proof { length, depth, skips_overflow, witness }))
            }
            (None, None) => unknown(format!(
                "there is nothing to prove: every case{} is skipped or has its source as its follow-up",
                length.map(|most| format!(" of up to {most} items")).unwrap_or_default()
            )),
        }
    }

    fn obstacle_at(&self, record: &Record<'_>, model: &Model<'_>) -> Unknown {
        let event =
            record.ending(model, Ending::is_undecided).expect("the formula is made of such events");
        let reason = match &event.ending {
            Ending::Mistaken(key) => format!(
                "`{key}` can end in {}, which the test would report as an error",
                event.panic()
            ),
            Ending::Unknown(reason) => reason.0.clone(),
            _ => unreachable!("no other ending is undecided"),
        };
        Unknown(self.context.lines.placed(&reason, &event.stack))
    }

    fn solve(&mut self, formula: Term) -> Result<Option<Model<'a>>> {
        match self.solver.borrow_mut().solve(formula, self.context.deadline) {
            Ok(Outcome::Possible(model)) => Ok(Some(model)),
            Ok(Outcome::Impossible) => Ok(None),
            Ok(Outcome::OutOfTime) => Err(self.context.limits.out_of_time()),
            Err(error) => unknown(format!("z3 failed: {error}")),
        }
    }
}
