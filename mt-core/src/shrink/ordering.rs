//! Passes that move values to other places in the case.

use super::deletion::has_spare;
use super::shrinker::Shrinker;
use crate::choices::Choice;
use crate::sorting::sort_by;

/// How many later values each may change places with, so that the passes stay linear.
const REACH: usize = 6;

/// Puts the items of each list in order of simplicity.
pub(super) fn sort(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(
        |node| matches!(node, Choice::List(items, _) if !items.is_sorted_by(|a, b| a.cmp_ranks(b).is_le())),
        &|shrinker, path| {
            shrinker.attempt(&|case| {
                sort_by(case.at_mut(path)?.children_mut()?, &Choice::cmp_ranks);
                Some(())
            });
        },
    );
}

/// Exchanges two like parts of a value, where the later one is simpler.
pub(super) fn swap(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(|node| node.children().len() > 1, &|shrinker, path| {
        for (a, b) in inversions(&shrinker.best, path) {
            shrinker.attempt(&|case| swap_children(case, path, a, b));
        }
    });
}

/// The pairs of like children of a node that are out of order: near each other, or with the last.
pub(super) fn inversions(case: &Choice, path: &[usize]) -> Vec<(usize, usize)> {
    let children = case.at(path).map_or(&[][..], Choice::children);
    let last = children.len().saturating_sub(1);
    let mut pairs = Vec::new();
    let mut consider = |a: usize, b: usize| {
        if children[a].resembles(&children[b]) && children[a].cmp_ranks(&children[b]).is_gt() {
            pairs.push((a, b));
        }
    };
    for a in 0..last {
        consider(a, last);
        for b in a + 1..last.min(a + 1 + REACH) {
            consider(a, b);
        }
    }
    pairs
}

pub(super) fn swap_children(case: &mut Choice, path: &[usize], a: usize, b: usize) -> Option<()> {
    let children =
        case.at_mut(path)?.children_mut().filter(|children| a.max(b) < children.len())?;
    children.swap(a, b);
    Some(())
}

/// Moves items from a list to a later one like it: all of them, or else the last.
pub(super) fn gather(shrinker: &mut Shrinker<'_>) {
    let is_list = |node: &Choice| matches!(node, Choice::List(..));
    shrinker.for_each(has_spare, &|shrinker, from| {
        let mut later = shrinker.best.paths(&is_list);
        later.retain(|to| to.len() == from.len() && **to > *from);
        later.truncate(REACH);
        for to in &later {
            let mut moves = |most| shrinker.keeps(&|case| move_items(case, from, to, most));
            if moves(usize::MAX) || moves(1) {
                return;
            }
        }
    });
}

fn move_items(case: &mut Choice, from: &[usize], to: &[usize], most: usize) -> Option<()> {
    let (giver, taker) = (case.at(from)?, case.at(to)?);
    let (Choice::List(giving, spare), Choice::List(taking, room)) = (giver, taker) else {
        return None;
    };
    let count = most.min(giving.len() - spare.min).min(room.max - taking.len());
    if count == 0 || !giver.resembles(taker) {
        return None;
    }
    let kept = giving.len() - count;
    let mut joined = case.at_mut(from)?.children_mut()?.split_off(kept);
    let taking = case.at_mut(to)?.children_mut()?;
    joined.append(taking);
    *taking = joined;
    Some(())
}
