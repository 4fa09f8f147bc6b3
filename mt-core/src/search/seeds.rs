//! The cases that a guided search starts from.

use super::plan::Plan;
use super::reduction::by_content;
use crate::choices::{Choice, Recipe, Supply};
use crate::execute::{Executor, Start};

/// No more listed sources are turned into choices.
const MOST_LISTED: usize = 1000;

/// The saved cases, and the listed sources that `input` could have made.
pub(super) fn seeds(executor: &mut Executor<'_>, plan: &Plan) -> Vec<Recipe> {
    let mut seeds = Vec::new();
    if plan.knows_a_stall() {
        return seeds;
    }
    for saved in &plan.saved {
        seeds.push(saved.recipe.clone());
    }
    let listed = if executor.subject.generates { executor.subject.listed } else { 0 };
    for index in 0..listed.min(MOST_LISTED) {
        let recipe = Recipe { supply: Supply::Listed(index), choices: Choice::Group(Vec::new()) };
        let case = executor.inputs(Start::Continued(Box::new(recipe), index as u64));
        seeds.extend(by_content(executor, &case));
    }
    seeds
}
