//! Finds a failing case whose numbers are near zero.

use num_bigint::BigInt;

use super::explainer::Explainer;
use crate::terms::{Interval, Model, Term};

/// Distances from zero that are tried for all variables together, so that none is small at the cost
/// of another.
const COMMON_DISTANCES: [u16; 3] = [2, 20, 2000];

impl<'t> Explainer<'_, 't> {
    pub(super) fn smallest(&mut self, mut formula: Term, mut model: Model<'t>) -> Model<'t> {
        let (terms, variables) = (self.terms, self.terms.variables(formula));
        let origin = |variable| terms.interval(variable).nearest(&BigInt::ZERO);
        let near = |variable, distance: &BigInt| {
            terms.within(
                variable,
                &Interval::new(origin(variable) - distance, origin(variable) + distance),
            )
        };
        for distance in COMMON_DISTANCES {
            let all_near = variables.iter().map(|&variable| near(variable, &distance.into()));
            let narrowed = terms.and(formula, terms.all(all_near));
            if let Some(found) = self.example(narrowed) {
                (formula, model) = (narrowed, found);
                break;
            }
        }
        for &variable in &variables {
            let distance = |model: &Model<'_>| {
                BigInt::from((model.value(variable) - origin(variable)).into_parts().1)
            };
            // One below comes first, which at once settles a value that is the only one.
            let (mut least, mut next) = (BigInt::ZERO, distance(&model) - 1);
            while least < distance(&model) {
                match self.example(terms.and(formula, near(variable, &next))) {
                    Some(nearer) => model = nearer,
                    None => least = next + 1,
                }
                next = (&least + distance(&model) - 1) / 2;
            }
            let positive = terms.is(variable, origin(variable) + distance(&model));
            if !model.holds(positive) {
                model = self.example(terms.and(formula, positive)).unwrap_or(model);
            }
            formula = terms.and(formula, terms.is(variable, model.value(variable)));
        }
        Model::new(terms, variables.into_iter().map(|variable| (variable, model.value(variable))))
    }
}
