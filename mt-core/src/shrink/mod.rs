//! Makes a failing case simpler, by editing its choices and running it again.
//!
//! The passes know nothing of the types or the relation under test. Each proposes edits, and the
//! [`Shrinker`] keeps those that still fail and are simpler.

mod deletion;
mod floats;
mod foreign;
mod grids;
mod integers;
mod ordering;
mod pairs;
mod permutations;
mod shrinker;
mod subtrees;
mod whole;

use crate::choices::Choice;
use shrinker::Shrinker;
pub(crate) use shrinker::{Reply, ShrinkLimit};

type Pass = fn(&mut Shrinker<'_>);

/// These do most of the work, in few calls.
const BROAD: &[Pass] = &[
    foreign::follow_search,
    subtrees::hoist,
    grids::delete_lines,
    deletion::delete_runs,
    subtrees::reset,
    permutations::untangle,
    floats::round,
    integers::compress,
    integers::lower_clusters,
    integers::lower_each,
    ordering::sort,
];

/// These free a case on which the broad passes are stuck. They cost more calls, so each runs only
/// while nothing before it makes progress.
const NARROW: &[Pass] = &[
    deletion::delete_in_step,
    pairs::redistribute,
    ordering::gather,
    integers::slide,
    pairs::lower_together,
    permutations::reorder_source,
    permutations::merge_source,
    ordering::swap,
    deletion::delete_and_adjust,
    deletion::delete_and_compensate,
    subtrees::switch_variants,
    integers::halve_wide,
    integers::jump,
    floats::refine,
];

/// The end of shrinking.
#[derive(Debug)]
pub(crate) struct Shrunk {
    pub choices: Choice,
    pub calls: u64,
    /// Whether the budget ran out first.
    pub cut_short: bool,
}

/// Shrinks `failing`, calling `test` on each candidate.
pub(crate) fn shrink(
    failing: Choice,
    limit: ShrinkLimit,
    test: &mut dyn FnMut(Choice) -> Reply,
) -> Shrunk {
    let mut shrinker = Shrinker::new(failing, limit, test);
    loop {
        let mut progressed = false;
        for &pass in BROAD {
            progressed |= shrinker.run(pass);
        }
        if !progressed && !NARROW.iter().any(|&pass| shrinker.run(pass)) {
            break;
        }
    }
    Shrunk { cut_short: shrinker.is_spent(), calls: shrinker.calls, choices: shrinker.best }
}
