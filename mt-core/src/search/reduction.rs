//! Turns a listed source into choices, so that it can be stored by its content and shrunk.

use crate::choices::{Choice, Encoder, Recipe, Supply};
use crate::execute::{Evidence, Executor, Start};

/// The same case with its source drawn, if it is listed: from `input` where that can make it, since
/// it then stays valid as it shrinks, and else as content.
pub(crate) fn by_content(executor: &mut Executor<'_>, case: &Evidence) -> Option<Recipe> {
    encoded(executor, case, true)
}

/// The same, if the source may be shrunk in that form.
pub(super) fn reducible(executor: &mut Executor<'_>, case: &Evidence) -> Option<Recipe> {
    encoded(executor, case, false)
}

fn encoded(executor: &mut Executor<'_>, case: &Evidence, stays_whole: bool) -> Option<Recipe> {
    let (recipe, encode) = (case.recipe.as_ref()?, executor.subject.encode?);
    let index = recipe.listed()?;
    for supply in [Supply::Drawn, Supply::Content] {
        let source = Encoder::run(supply == Supply::Content, &mut |choices| {
            choices.stays_whole = stays_whole;
            encode(index, choices)
        });
        let Some(source) = source else { continue };
        let mut draws = recipe.choices.children().to_vec();
        draws.insert(0, source);
        // Playback moves a value into its generator's bounds, and gives each choice those bounds.
        let played =
            executor.inputs(Start::played(Recipe { supply, choices: Choice::Group(draws) }));
        if played.trace.source_digest() == case.trace.source_digest() {
            let mut choices = recipe.choices.clone();
            let source = played.recipe?.choices.children_mut()?.swap_remove(0);
            choices.children_mut()?.insert(0, source);
            return Some(Recipe { supply, choices });
        }
    }
    None
}
