//! Asks z3 whether a formula can hold.
//!
//! A formula can be put in two theories. Integers are quick at order, sums and division; bit vectors
//! at masks, shifts and narrow products. Neither can be told in advance to be the better, so they
//! take turns, with more time in each round. What neither answers at once, and has few cases, is
//! tried case by case.

mod bit_vectors;
mod circuit;
mod domains;
mod encoding;
mod enumeration;
mod hints;
mod integers;
mod outcome;
mod process;
mod query;
#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

#[cfg(test)]
pub(crate) use circuit::Circuit;
pub(crate) use outcome::Outcome;
use process::Process;
use query::Theory;

use crate::terms::{Model, Term, Terms};

const FIRST_TURN: Duration = Duration::from_millis(400);

/// The cases times terms that are tried in place of asking z3, and after its first turn.
const LITTLE_WORK: usize = 500_000;
const MUCH_WORK: usize = 100_000_000;

/// How many earlier models are tried before z3 is asked.
const REMEMBERED: usize = 32;

pub(crate) struct Solver<'a> {
    terms: &'a Terms,
    process: Option<Process>,
    /// The last to answer where the other had not.
    winner: Option<Theory>,
    models: Vec<Model<'a>>,
}

impl<'a> Solver<'a> {
    pub fn start(terms: &'a Terms) -> io::Result<Self> {
        Ok(Self {
            terms,
            process: Some(Process::start(FIRST_TURN)?),
            winner: None,
            models: vec![Model::new(terms, [])],
        })
    }

    pub fn solve(&mut self, formula: Term, deadline: Instant) -> io::Result<Outcome<'a>> {
        if self.terms.as_truth(formula) == Some(false) {
            return Ok(Outcome::Impossible);
        }
        let mut recent = self.models.iter().rev();
        if let Some(model) = recent.find(|model| model.holds(formula)) {
            return Ok(Outcome::Possible(model.clone()));
        }
        let outcome = self.search(hints::with_hints(self.terms, formula), deadline)?;
        if let Outcome::Possible(model) = &outcome {
            if !model.holds(formula) {
                return Err(io::Error::other("its solution does not satisfy the formula"));
            }
            self.models.drain(..self.models.len().saturating_sub(REMEMBERED));
            self.models.push(model.clone());
        }
        Ok(outcome)
    }

    fn search(&mut self, formula: Term, deadline: Instant) -> io::Result<Outcome<'a>> {
        if let Some(outcome) = enumeration::enumerate(self.terms, formula, LITTLE_WORK, deadline) {
            return Ok(outcome);
        }
        let mut theories = Theory::for_formula(self.terms, formula);
        theories.sort_by_key(|&theory| Some(theory) != self.winner);
        let (mut turn, mut is_first) = (FIRST_TURN, true);
        loop {
            for &theory in &theories {
                let left = deadline.saturating_duration_since(Instant::now());
                if left.is_zero() {
                    return Ok(Outcome::OutOfTime);
                }
                let outcome = self.attempt(theory, formula, turn.min(left))?;
                if !matches!(outcome, Outcome::OutOfTime) {
                    self.winner = Some(theory).filter(|_| theory != theories[0]).or(self.winner);
                    return Ok(outcome);
                }
                if std::mem::take(&mut is_first)
                    && let Some(outcome) =
                        enumeration::enumerate(self.terms, formula, MUCH_WORK, deadline)
                {
                    return Ok(outcome);
                }
            }
            turn = if theories.len() == 1 { Duration::MAX } else { turn.saturating_mul(3) };
        }
    }

    fn attempt(
        &mut self,
        theory: Theory,
        formula: Term,
        time: Duration,
    ) -> io::Result<Outcome<'a>> {
        let mut process = match self.process.take().filter(|process| process.outlasts(time)) {
            Some(process) => process,
            None => Process::start(time)?,
        };
        let outcome = match query::ask(&mut process.context, self.terms, theory, formula, time) {
            Ok(Outcome::OutOfTime) => return Ok(Outcome::OutOfTime),
            Err(_) if !process.outlasts(Duration::ZERO) => return Ok(Outcome::OutOfTime),
            outcome => outcome?,
        };
        self.process = Some(process);
        Ok(outcome)
    }
}
