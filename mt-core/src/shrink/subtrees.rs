//! Passes that replace a whole value with a simpler one.

use super::shrinker::Shrinker;
use crate::choices::{Choice, Integer, Role};

/// How many of the earlier variants are tried in place of a variant.
const VARIANTS: i128 = 12;

/// Replaces a value with one like it from inside itself, such as an expression with an operand.
pub(super) fn hoist(shrinker: &mut Shrinker<'_>) {
    let nests = |node: &Choice| node.children().iter().any(|child| !child.children().is_empty());
    shrinker.for_each(nests, &|shrinker, path| {
        while !path.is_empty()
            && let Some(outer) = shrinker.best.at(path)
        {
            let inner = outer.paths(&|node| !node.children().is_empty() && node.resembles(outer));
            let hoisted = inner.iter().skip(1).any(|inner| {
                shrinker.keeps(&|case| {
                    let outer = case.at_mut(path)?;
                    *outer = outer.at(inner)?.clone();
                    Some(())
                })
            });
            if !hoisted {
                break;
            }
        }
    });
}

/// Makes runs of a value's parts as simple as they can be, all at once.
pub(super) fn reset(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(
        |node| !node.children().is_empty() && !node.is_simplest(),
        &|shrinker, path| {
            let len = |case: &Choice| case.at(path).map_or(0, |node| node.children().len());
            shrinker.by_halves(&len, &|shrinker, run| {
                let parts = shrinker.best.at(path).map_or(&[][..], Choice::children);
                if !parts[run.clone()].iter().all(Choice::is_simplest) {
                    shrinker.attempt(&|case| {
                        case.at_mut(path)?.children_mut()?[run.clone()]
                            .iter_mut()
                            .for_each(Choice::reset);
                        Some(())
                    });
                }
            });
        },
    );
}

/// Turns a variant into an earlier one with the simplest fields, or a later one with fewer.
pub(super) fn switch_variants(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(|node| head(node).is_some(), &|shrinker, path| {
        let Some(pick) = shrinker.best.at(path).and_then(head) else { return };
        for value in 0..=pick.max.min(VARIANTS) {
            let switch = |case: &mut Choice| {
                // Playback fills the missing fields with the simplest values.
                *case.at_mut(path)? =
                    Choice::Group(vec![Choice::Integer(Integer { value, ..pick })]);
                Some(())
            };
            if value != pick.value && shrinker.keeps(&switch) {
                return;
            }
        }
    });
}

/// The pick that starts a variant with fields.
fn head(node: &Choice) -> Option<Integer> {
    let Choice::Group(parts) = node else { return None };
    match parts.first() {
        Some(&Choice::Integer(pick @ Integer { role: Role::Pick, .. })) => Some(pick),
        _ => None,
    }
}
