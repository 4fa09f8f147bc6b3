//! The cases that a guided search starts from.

use super::plan::Plan;
use super::reduction::by_content;
use crate::choices::{Bits, Choice, Recipe, Supply};
use crate::execute::{Evidence, Executor, Start};

/// No more listed sources are turned into choices.
const MOST_LISTED: usize = 1000;

/// Once a hang or a crash is known, any of them may be its cause. So only one turn in so many
/// has them, each time in another order.
const STALL_ODDS: u64 = 4;

/// The saved cases and the listed sources, as draws of `input` where that could have made them.
pub(super) fn seeds(executor: &mut Executor<'_>, plan: &Plan) -> Vec<Recipe> {
    let (mut seeds, mut bits) = (Vec::new(), Bits::seeded(plan.stream.key()));
    if plan.knows_a_stall() && bits.below(STALL_ODDS) > 0 {
        return seeds;
    }
    // A reduced source may be invalid.
    for saved in plan.saved.iter().filter(|saved| saved.listed.is_none()) {
        seeds.push(saved.recipe.clone());
    }
    for index in 0..executor.subject.listed.min(MOST_LISTED) {
        let case = listed_case(executor, index);
        let drawn = by_content(executor, &case).filter(|recipe| recipe.supply == Supply::Drawn);
        seeds.extend(drawn.or(case.recipe));
    }
    let first = bits.below(seeds.len() as u64) as usize;
    seeds.rotate_left(first);
    seeds
}

/// The inputs of a listed source, with fresh draws for its transform.
pub(crate) fn listed_case(executor: &mut Executor<'_>, index: usize) -> Evidence {
    let recipe = Recipe { supply: Supply::Listed(index), choices: Choice::Group(Vec::new()) };
    executor.inputs(Start::Continued(Box::new(recipe), index as u64))
}
