//! Tries every case of a formula that has few.
//!
//! A chain of divisions on two bytes, as in Euclid's algorithm, keeps z3 busy for far longer than
//! its 65,536 cases take.

use std::time::Instant;

use super::circuit::Circuit;
use super::domains::domains;
use super::outcome::Outcome;
use crate::terms::{Model, Term, Terms};

/// `None` if its cases times its terms are more than `most`.
pub(super) fn enumerate(
    terms: &Terms,
    formula: Term,
    most: usize,
    deadline: Instant,
) -> Option<Outcome<'_>> {
    let parts: Vec<Term> = terms.parts(formula).into_iter().collect();
    let domains = domains(terms, &parts)?;
    let mut factors = domains.iter().map(|(_, domain)| domain.count());
    factors.try_fold(parts.len(), usize::checked_mul).filter(|&work| work <= most)?;

    let mut circuit = Circuit::new(terms, formula)?;
    let (mut indices, mut changed) = (vec![0; domains.len()], domains.len());
    while Instant::now() < deadline {
        let case = domains
            .iter()
            .zip(&indices)
            .map(|((variable, domain), &at)| (*variable, domain.value(at)));
        case.clone().take(changed).for_each(|(variable, value)| circuit.set(variable, value));
        if circuit.evaluate() == 1 {
            let found = case.map(|(variable, value)| (variable, value.into()));
            return Some(Outcome::Possible(Model::new(terms, found)));
        }
        let mut digits = domains.iter().zip(&indices);
        let Some(next) = digits.position(|((_, domain), index)| index + 1 < domain.count()) else {
            return Some(Outcome::Impossible);
        };
        indices[..next].fill(0);
        (indices[next], changed) = (indices[next] + 1, next + 1);
    }
    Some(Outcome::OutOfTime)
}
