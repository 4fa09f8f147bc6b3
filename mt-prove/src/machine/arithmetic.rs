//! Rust's operators on each integer type, with their panics, in terms of unbounded integers.

use super::record::Ending;
use super::state::{Flow, Run};
use crate::terms::{Interval, Op, Term};
use crate::types::{Head, Ty};
use crate::unknown::{At, unsupported};

impl Run<'_> {
    pub fn arithmetic(&mut self, op: Op, a: Term, b: Term, ty: &Ty, at: &At) -> Flow<Term> {
        let terms = self.terms;
        if matches!(op, Op::Div | Op::Rem) {
            self.end_if(terms.is(b, 0), Ending::Panic("a division by zero"), at)?;
        }
        let int = match (self.ty(ty).head(), op) {
            (Some(Head::Int(int)), _) => int,
            (Some(Head::Bool), Op::And) => return Ok(terms.and(a, b)),
            (Some(Head::Bool), Op::Or) => return Ok(terms.or(a, b)),
            (Some(Head::Bool), Op::Xor) => return Ok(terms.not(terms.equal(a, b))),
            (Some(Head::Unbounded), _) => return Ok(terms.binary(op, a, b)),
            _ => return Ok(unsupported("this operator").map_err(|it| it.at(at))?),
        };
        let values = int.interval();
        match op {
            Op::Shl | Op::Shr => {
                let amount = self.fit(b, &Interval::new(0, int.bits - 1), at)?;
                Ok(terms.wrap(terms.binary(op, a, amount), &values))
            }
            Op::Div | Op::Rem => {
                if int.is_signed {
                    let overflows = terms.and(terms.is(a, values.min.clone()), terms.is(b, -1));
                    self.end_if(overflows, Ending::Overflow, at)?;
                }
                Ok(terms.checked(terms.binary(op, a, b), &values))
            }
            _ => self.fit(terms.binary(op, a, b), &values, at),
        }
    }

    fn fit(&mut self, value: Term, interval: &Interval, at: &At) -> Flow<Term> {
        self.end_if(self.terms.not(self.terms.within(value, interval)), Ending::Overflow, at)?;
        Ok(self.terms.checked(value, interval))
    }

    /// `!value`, which for an integer mirrors it within its type.
    pub fn complement(&self, value: Term, ty: &Ty) -> Term {
        let Some(Head::Int(int)) = self.ty(ty).head() else { return self.terms.not(value) };
        let Interval { min, max } = int.interval();
        self.terms.binary(Op::Sub, self.terms.number(min + max), value)
    }

    pub fn cast(&self, value: Term, to: &Ty) -> Term {
        let terms = self.terms;
        match self.ty(to).head() {
            Some(Head::Bool) => value,
            _ if terms.node(value).is_boolean() => {
                terms.choose(value, terms.number(1), terms.number(0))
            }
            Some(Head::Int(int)) => terms.wrap(value, &int.interval()),
            _ => value,
        }
    }
}
