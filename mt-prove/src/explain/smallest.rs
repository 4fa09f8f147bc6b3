//! Finds a failing case whose choices are near zero.

use num_bigint::BigInt;

use super::explainer::Explainer;
use crate::terms::{Interval, Model, Term};

/// Distances from zero that are tried for all choices together, so that none is small at the cost
/// of another.
const COMMON_DISTANCES: [u16; 3] = [2, 20, 2000];

impl<'t> Explainer<'_, 't> {
    pub(super) fn smallest(&mut self, mut formula: Term, mut model: Model<'t>) -> Model<'t> {
        let (terms, mut choices) = (self.terms, Vec::new());
        for value in self.record.draws.iter().filter_map(|draw| draw.choice.value()) {
            if !terms.is_number(value) && !choices.contains(&value) {
                choices.push(value);
            }
        }
        let origin = |choice| terms.interval(choice).nearest(&BigInt::ZERO);
        let near = |choice, distance: &BigInt| {
            terms.within(
                choice,
                &Interval::new(origin(choice) - distance, origin(choice) + distance),
            )
        };
        for distance in COMMON_DISTANCES {
            let all_near = choices.iter().map(|&choice| near(choice, &distance.into()));
            let narrowed = terms.and(formula, terms.all(all_near));
            if let Some(found) = self.example(narrowed) {
                (formula, model) = (narrowed, found);
                break;
            }
        }
        for &choice in &choices {
            let distance = |model: &Model<'_>| {
                BigInt::from((model.value(choice) - origin(choice)).into_parts().1)
            };
            // One below comes first, which at once settles a value that is the only one.
            let (mut least, mut next) = (BigInt::ZERO, distance(&model) - 1);
            while least < distance(&model) {
                match self.example(terms.and(formula, near(choice, &next))) {
                    Some(nearer) => model = nearer,
                    None => least = next + 1,
                }
                next = (&least + distance(&model) - 1) / 2;
            }
            let positive = terms.is(choice, origin(choice) + distance(&model));
            if !model.holds(positive) {
                model = self.example(terms.and(formula, positive)).unwrap_or(model);
            }
            formula = terms.and(formula, terms.is(choice, model.value(choice)));
        }
        model
    }
}
