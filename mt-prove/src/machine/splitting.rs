//! Splits a state by the value of a term, where work needs a plain number.

use super::state::State;
use super::value::Value;
use super::{Machine, Progress, Stop, ended};
use crate::terms::Term;

impl<'a> Machine<'a> {
    /// Does something for each of the few numbers that a term may be, and merges what comes of it.
    pub(super) fn for_each_value(
        &mut self,
        state: &mut State<'a>,
        term: Term,
        work: &mut dyn FnMut(&mut Self, &mut State<'a>, i128) -> Progress<Value>,
    ) -> Progress<Value> {
        if let Some(number) = self.terms.as_int(term) {
            return work(self, state, number);
        }
        let (values, branches) = (self.few_values(state, term)?, state.path.branches().len());
        let mut ends = Vec::new();
        for number in values {
            let mut own = state.clone();
            own.path.branch(self.terms.is(term, number));
            ended(work(self, &mut own, number).map(|value| {
                own.registers.push(value);
                ends.push(own);
            }))?;
        }
        *state = State::merged(ends, &[state.registers.len()]).ok_or(Stop::Ended)?;
        state.path.rejoin(branches);
        Ok(state.registers.pop().unwrap_or(Value::UNDEFINED))
    }

    /// The numbers that the term may be. If they are many, it gives up on all but the least.
    fn few_values(&mut self, state: &mut State<'a>, term: Term) -> Progress<Vec<i128>> {
        const MOST: i128 = 64;
        let (terms, known) = (self.terms, state.path.known);
        let values =
            known.values(term).and_then(|all| all.into_iter().map(|it| terms.as_int(it)).collect());
        if let Some(values) = values {
            return Ok(values);
        }
        let is_other = terms.not(terms.between(term, Term::ZERO, terms.int(MOST)));
        self.give_up_if(state, is_other, "a size that depends on the input can be above 64")?;
        Ok(terms.candidates(term, 0, MOST).filter(|&it| known.allows(terms.is(term, it))).collect())
    }
}
