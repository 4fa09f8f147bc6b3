//! The little that is done with floats.

use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress};
use crate::llvm::Size;
use crate::terms::Term;
use crate::unknown::Unknown;

impl<'a> Machine<'a> {
    /// For two `f64` that have few values each, as the degree of a judgement has.
    pub(super) fn on_floats(
        &mut self,
        state: &mut State<'a>,
        size: Size,
        [a, b]: [Scalar; 2],
        result: impl Fn(f64, f64) -> Option<i128>,
    ) -> Progress<Value> {
        let (terms, known) = (self.terms, state.path.known);
        let cases = |it: Scalar| {
            let values =
                known.values(it.number).filter(|_| size.bits == 64 && it.object == Term::ZERO)?;
            let float = |value| {
                Some((terms.equal(it.number, value), f64::from_bits(terms.as_int(value)? as u64)))
            };
            values.into_iter().map(float).collect::<Option<Vec<_>>>()
        };
        let chosen = cases(a).zip(cases(b)).and_then(|(left, right)| {
            let mut chosen = None;
            for (&(first, a), &(second, b)) in
                left.iter().flat_map(|a| right.iter().map(move |b| (a, b)))
            {
                let own = terms.int(result(a, b)?);
                chosen = Some(
                    chosen
                        .map_or(own, |others| terms.choose(terms.and(first, second), own, others)),
                );
            }
            chosen
        });
        match chosen {
            Some(number) => Ok(Scalar::of(number)
                .undefined_if(terms, terms.or(a.undefined, b.undefined))
                .into()),
            None => self.give_up(state, Unknown::unsupported("arithmetic on floats")),
        }
    }
}
