//! Asks the questions that make a proof: can a case fail, is any case not covered, is there one at all?

use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::answer::{Answer, Case, Proof};
use crate::explain::{Explainer, Failures, Shown};
use crate::ir::{Body, Comparison, Role, Step};
use crate::lower::Program;
use crate::machine::{Ending, Event, Forks, Machine, Record};
use crate::request::{Limits, Target};
use crate::solver::{Outcome, Solver};
use crate::source::Crate;
use crate::terms::{Model, Term, Terms};
use crate::unknown::{Result, Unknown, unknown};

/// The time for asking whether a loop can go on. Without an answer, it is taken that it can.
const GLANCE: Duration = Duration::from_secs(2);

struct Prover<'a> {
    program: &'a Program<'a>,
    terms: &'a Terms,
    limits: &'a Limits,
    deadline: Instant,
    solver: Solver<'a>,
    /// What [`Machine::may_hold`] has answered.
    glances: HashMap<Term, bool>,
    /// The first thing found that rules out a proof. A counterexample may still turn up.
    obstacle: Option<Unknown>,
}

/// What an event means for its case. These are the test runner's rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Skipped,
    Violated,
    Panicked,
    /// A mistake in the test, or a bound of the prover.
    Undecided,
}

pub(crate) fn decide(target: &Target, test: &str, limits: &Limits) -> io::Result<Answer> {
    let (krate, terms) = (Crate::load(target), &Terms::default());
    let program = &Program::new(&krate, target);
    let (solver, deadline) = (Solver::start(terms)?, Instant::now() + limits.time);
    let (glances, obstacle) = Default::default();
    let mut prover = Prover { program, terms, limits, deadline, solver, glances, obstacle };
    let answer = program.case(test).and_then(|case| prover.search(&Rc::new(case)));
    Ok(answer.unwrap_or_else(|last| Answer::Unknown(prover.obstacle.unwrap_or(last).to_string())))
}

impl<'a> Prover<'a> {
    fn search(&mut self, case: &Rc<Body>) -> Result<Answer> {
        let (terms, mut forks) = (self.terms, Forks::default());
        let (mut witness, mut length, mut skips_overflow) = (None, None, false);
        loop {
            let record = self.run(case, &mut forks)?;
            let failures = self.failures(&record)?;
            if let Some(model) = self.solve(terms.or(failures.violated, failures.panicked))? {
                let shown = Shown { program: self.program, terms, record: &record };
                let explainer = Explainer::new(shown, &mut self.solver, self.limits.explaining);
                return Ok(Answer::Refuted(explainer.counterexample(&failures, model)?.into()));
            }
            if self.obstacle.is_none() {
                self.obstacle = self.undecided(&record, failures.undecided)?;
            }
            if witness.is_none() {
                witness = self.witness(&record)?;
            }
            let overflows = record.events.iter().filter(|event| event.is_transform_overflow());
            skips_overflow =
                skips_overflow || self.may_hold(terms.any(overflows.map(|it| it.when)));
            length = length.into_iter().chain(record.longest).min();
            if !forks.advance() {
                break;
            }
        }
        match (self.obstacle.take(), witness) {
            (Some(obstacle), _) => Err(obstacle),
            (None, Some(witness)) => Ok(Answer::Proved(Proof { length, skips_overflow, witness })),
            (None, None) => unknown(format!(
                "there is nothing to prove: every case{} is skipped or has its source as its follow-up",
                length.map(|most| format!(" of up to {most} items")).unwrap_or_default()
            )),
        }
    }

    fn run(&mut self, case: &Rc<Body>, forks: &mut Forks) -> Result<Record> {
        let Self { program, terms, limits, deadline, .. } = *self;
        if Instant::now() > deadline {
            return self.out_of_time();
        }
        let may_hold = &mut |formula| self.may_hold(formula);
        Machine { program, terms, limits, deadline, forks, may_hold }.run(case, Vec::new())
    }

    fn may_hold(&mut self, formula: Term) -> bool {
        *self.glances.entry(formula).or_insert_with(|| {
            let outcome = self.solver.solve(formula, self.deadline.min(Instant::now() + GLANCE));
            !matches!(outcome, Ok(Outcome::Impossible))
        })
    }

    fn failures(&self, record: &Record) -> Result<Failures> {
        let terms = self.terms;
        let when = |wanted| {
            let events = record.events.iter().filter(|event| meaning(event) == wanted);
            terms.any(events.map(|event| event.when))
        };
        let is_false = match terms.as_truth(record.completes) {
            Some(false) => record.completes,
            _ => terms.and_not(record.completes, record.value.scalar()?),
        };
        Ok(Failures {
            violated: terms.or(is_false, when(Meaning::Violated)),
            panicked: when(Meaning::Panicked),
            skipped: when(Meaning::Skipped),
            undecided: when(Meaning::Undecided),
        })
    }

    fn undecided(&mut self, record: &Record, undecided: Term) -> Result<Option<Unknown>> {
        let Some(model) = self.solve(undecided)? else { return Ok(None) };
        let event = record.ending(&model).expect("the formula is made of events");
        let key = match event.step {
            Step::Key(key) => key,
            Step::Transform(_) | Step::FunctionInTransform => "transform",
            Step::Function(_) | Step::Relation => "relation",
        };
        let reason = match event.ending {
            Ending::Limit(what) => {
                format!("{what} can go past the bound of {}; see `--unroll`", self.limits.rounds)
            }
            ending => {
                format!("`{key}` can end in {ending}, which the test would report as an error")
            }
        };
        Ok(Some(Unknown::new(reason).at(&event.at)))
    }

    /// A case that checks something.
    fn witness(&mut self, record: &Record) -> Result<Option<Case>> {
        let (terms, Some(source)) = (self.terms, record.notes.first()) else { return Ok(None) };
        let mut counts = terms.truth(false);
        for noted in &record.notes {
            if let Role::FollowUp { always_counts } = noted.role {
                let differs = noted.value.compare(terms, Comparison::NotEqual, &source.value)?;
                counts = terms.any([counts, terms.truth(always_counts), differs]);
            }
        }
        let model = self.solve(terms.and(record.completes, counts))?;
        model.map(|model| Shown { program: self.program, terms, record }.case(&model)).transpose()
    }

    fn solve(&mut self, formula: Term) -> Result<Option<Model<'a>>> {
        match self.solver.solve(formula, self.deadline) {
            Ok(Outcome::Possible(model)) => Ok(Some(model)),
            Ok(Outcome::Impossible) => Ok(None),
            Ok(Outcome::OutOfTime) => self.out_of_time(),
            Err(error) => unknown(format!("z3 failed: {error}")),
        }
    }

    fn out_of_time<T>(&self) -> Result<T> {
        unknown(format!("no answer within {:?}; see `--timeout`", self.limits.time))
    }
}

fn meaning(event: &Event) -> Meaning {
    match (event.ending, event.step) {
        (Ending::Skip, _) | (Ending::Overflow, Step::Transform(_)) => Meaning::Skipped,
        (Ending::Limit(_), _) => Meaning::Undecided,
        (_, Step::Function(_) | Step::FunctionInTransform) => Meaning::Panicked,
        (Ending::Assertion, Step::Relation) => Meaning::Violated,
        _ => Meaning::Undecided,
    }
}
