//! Drives the shrinking of values that another library generated.

use super::shrinker::{Attempt, Shrinker};
use crate::choices::Choice;
use crate::panics::Skip;

/// Tells the library after each step whether the case still fails, until it has no more steps.
pub(super) fn follow_search(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(|node| matches!(node, Choice::Foreign(_)), &|shrinker, path| {
        let mut unkept = vec![true];
        while !shrinker.is_spent() {
            let calls = shrinker.calls;
            let attempt = shrinker.attempt(&|case| match case.at_mut(path)? {
                Choice::Foreign(foreign) => {
                    foreign.steps.extend(&unkept);
                    Some(())
                }
                _ => None,
            });
            match attempt {
                Attempt::Kept => unkept = vec![true],
                Attempt::Skipped(Skip::Filter) => break,
                _ if shrinker.calls == calls => break,
                _ => unkept.push(false),
            }
        }
    });
}
