//! Matches a value against a pattern.

use super::places::{item, window};
use super::state::{Flow, Run};
use super::value::{Value, lost};
use crate::ir::Pattern;
use crate::terms::{Interval, Op, Term};

impl Run<'_> {
    /// When it matches. The variables are set in any case: they are read only where it does.
    pub fn matches(&mut self, value: &Value, pattern: &Pattern) -> Flow<Term> {
        let terms = self.terms;
        Ok(match pattern {
            Pattern::Anything => terms.truth(true),
            Pattern::Bind(slot, inner) => {
                let address = self.frame().base + slot;
                self.state.memory[address] = value.clone();
                self.matches(value, inner)?
            }
            Pattern::Compare(how, constant) => value.compare(terms, *how, &self.eval(constant)?)?,
            Pattern::All(all) => terms.all(self.each(all.iter().map(|it| (value, it)))?),
            Pattern::Any(any) => terms.any(self.each(any.iter().map(|it| (value, it)))?),
            Pattern::Fields(variant, patterns) => {
                let (is_it, fields) = match (variant, value) {
                    (None, fields) => (terms.truth(true), fields),
                    (Some(index), Value::Enum { tag, variants }) => match variants.get(index) {
                        Some(fields) => (terms.is(*tag, *index), fields),
                        None => return Ok(terms.truth(false)),
                    },
                    _ => lost()?,
                };
                let fields = fields.fields()?;
                let parts = self.each(patterns.iter().map(|(at, it)| (&fields[*at], it)))?;
                terms.and(is_it, terms.all(parts))
            }
            Pattern::Items { before, rest, after } => {
                self.matches_items(value, before, rest.as_deref(), after)?
            }
        })
    }

    fn matches_items(
        &mut self,
        value: &Value,
        before: &[Pattern],
        rest: Option<&Pattern>,
        after: &[Pattern],
    ) -> Flow<Term> {
        let (terms, (len, items)) = (self.terms, value.items()?);
        let named = terms.number(before.len() + after.len());
        let fits = if rest.is_some() {
            terms.not(terms.less(len, named))
        } else {
            terms.equal(len, named)
        };
        let from_end =
            (1..=after.len()).rev().map(|back| terms.binary(Op::Sub, len, terms.number(back)));
        let positions = (0..before.len()).map(|at| terms.number(at)).chain(from_end);
        let Some(values) = positions.map(|at| item(terms, items, at)).collect::<Option<Vec<_>>>()
        else {
            return Ok(terms.truth(false));
        };
        let left = terms.checked(terms.binary(Op::Sub, len, named), &Interval::new(0, items.len()));
        let middle = window(terms, items, terms.number(before.len()), left);
        let ends = values.iter().zip(before.iter().chain(after));
        let parts = self.each(ends.chain(rest.map(|rest| (&middle, rest))))?;
        Ok(terms.and(fits, terms.all(parts)))
    }

    fn each<'v>(
        &mut self,
        pairs: impl Iterator<Item = (&'v Value, &'v Pattern)>,
    ) -> Flow<Vec<Term>> {
        pairs.map(|(value, pattern)| self.matches(value, pattern)).collect()
    }
}
