//! Passes that bring a permutation down to one swap.

use super::ordering::{inversions, swap_children};
use super::shrinker::{Path, Shrinker};
use crate::choices::Choice;

/// Every swap among the moved items is tried once there are no more of them than this.
const FEW: usize = 6;

/// A source of this many items is tried with every swap after a change.
const SHORT: usize = 4;

/// Sends moved items back to their places, and then tries to make do with a single, late swap.
pub(super) fn untangle(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(is_shuffled, &|shrinker, path| {
        let moved_count = |case: &Choice| moved(order_at(case, path)).len();
        shrinker.by_halves(&moved_count, &|shrinker, run| {
            shrinker.attempt(&|case| {
                let order = order_mut(case, path)?;
                let moved = moved(order);
                restore(order, moved.get(run.clone())?);
                Some(())
            });
        });

        let tangled = moved(order_at(&shrinker.best, path));
        if (3..=FEW).contains(&tangled.len()) {
            keep_one_swap(shrinker, path, &tangled);
        }
        move_swap(shrinker, path);
    });
}

/// Looks for a swap of two of the `tangled` positions that fails by itself.
fn keep_one_swap(shrinker: &mut Shrinker<'_>, path: &[usize], tangled: &[usize]) {
    for &a in tangled.iter().rev() {
        for &b in tangled {
            if a < b && shrinker.keeps(&|case| set_swap(case, path, a, b)) {
                return;
            }
        }
    }
}

/// Moves a lone swap towards the end, and its two positions towards each other.
fn move_swap(shrinker: &mut Shrinker<'_>, path: &[usize]) {
    // Each way gives the distance that is left, and the swap at a lesser distance.
    type Way = (fn([usize; 3]) -> usize, fn([usize; 3], usize) -> (usize, usize));
    let ways: [Way; 4] = [
        (|[a, _, last]| last - 1 - a, |[_, _, last], left| (last - 1 - left, last - left)),
        (|[_, b, last]| last - b, |[a, b, last], left| (a + (last - b - left), last - left)),
        (|[a, b, _]| b - 1 - a, |[_, b, _], left| (b - 1 - left, b)),
        (|[a, b, _]| b - 1 - a, |[a, _, _], left| (a, a + 1 + left)),
    ];
    for (distance, swap) in ways {
        let order = order_at(&shrinker.best, path);
        let [a, b] = moved(order)[..] else { return };
        let now = [a, b, order.len() - 1];
        shrinker.least(distance(now) as u128, &|case, left| {
            let (a, b) = swap(now, left as usize);
            set_swap(case, path, a, b)
        });
    }
}

/// Reorders the items that a permutation seems to shuffle, and changes the permutation to match.
pub(super) fn reorder_source(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(is_shuffled, &|shrinker, path| {
        let order = order_at(&shrinker.best, path).to_vec();
        for source in &sources(&shrinker.best, path) {
            // The source and the follow-up change places.
            let traded = shrinker.keeps(&|case| {
                let items = case.at_mut(source)?.children_mut()?;
                *items = order.iter().map(|&from| items[from].clone()).collect();
                *order_mut(case, path)? = inverse(&order);
                Some(())
            });
            if traded || swap_in_source(shrinker, path, source) {
                return;
            }
        }
    });
}

/// Exchanges two items of the source. The follow-up stays as it is, or has the same two exchanged.
fn swap_in_source(shrinker: &mut Shrinker<'_>, path: &[usize], source: &[usize]) -> bool {
    for (a, b) in inversions(&shrinker.best, source) {
        let swap = |case: &mut Choice, in_follow_up_too: bool| {
            swap_children(case, source, a, b)?;
            let order = order_mut(case, path)?;
            let places = inverse(order);
            order.swap(places[a], places[b]);
            if in_follow_up_too {
                order.swap(a, b);
            }
            Some(())
        };
        if shrinker.keeps(&|case| swap(case, false)) || shrinker.keeps(&|case| swap(case, true)) {
            return true;
        }
    }
    false
}

/// Makes an item of a short source equal to the one before it, with each swap in turn.
pub(super) fn merge_source(shrinker: &mut Shrinker<'_>) {
    let is_short = |node: &Choice| {
        is_shuffled(node) && matches!(node, Choice::Permutation(order) if order.len() <= SHORT)
    };
    shrinker.for_each(is_short, &|shrinker, path| {
        let len = order_at(&shrinker.best, path).len();
        for source in &sources(&shrinker.best, path) {
            for item in 1..len {
                if merge_item(shrinker, path, source, item) {
                    return;
                }
            }
        }
    });
}

fn merge_item(shrinker: &mut Shrinker<'_>, path: &[usize], source: &[usize], item: usize) -> bool {
    let len = order_at(&shrinker.best, path).len();
    for a in (0..len).rev() {
        for b in a + 1..len {
            let merged = shrinker.keeps(&|case| {
                let items = case
                    .at_mut(source)?
                    .children_mut()
                    .filter(|items| items[item] != items[item - 1])?;
                items[item] = items[item - 1].clone();
                set_swap(case, path, a, b)
            });
            if merged {
                return true;
            }
        }
    }
    false
}

/// The nodes that the permutation at `path` may be shuffling.
fn sources(case: &Choice, path: &[usize]) -> Vec<Path> {
    let len = order_at(case, path).len();
    let mut sources = case.paths(&|node| node.children().len() == len);
    sources.retain(|source| !path.starts_with(source));
    sources
}

fn set_swap(case: &mut Choice, path: &[usize], a: usize, b: usize) -> Option<()> {
    let order = order_mut(case, path).filter(|order| a.max(b) < order.len())?;
    *order = (0..order.len()).collect();
    order.swap(a, b);
    Some(())
}

fn is_shuffled(node: &Choice) -> bool {
    matches!(node, Choice::Permutation(_)) && !node.is_simplest()
}

fn order_at<'a>(case: &'a Choice, path: &[usize]) -> &'a [usize] {
    match case.at(path) {
        Some(Choice::Permutation(order)) => order,
        _ => &[],
    }
}

fn order_mut<'a>(case: &'a mut Choice, path: &[usize]) -> Option<&'a mut Vec<usize>> {
    match case.at_mut(path)? {
        Choice::Permutation(order) => Some(order),
        _ => None,
    }
}

/// The positions that hold another item than their own.
fn moved(order: &[usize]) -> Vec<usize> {
    (0..order.len()).filter(|&to| order[to] != to).collect()
}

fn inverse(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    for (to, &from) in order.iter().enumerate() {
        places[from] = to;
    }
    places
}

/// Swaps each of `items` back to its own place.
fn restore(order: &mut [usize], items: &[usize]) {
    let mut places = inverse(order);
    for &item in items {
        let (place, intruder) = (places[item], order[item]);
        order.swap(place, item);
        places.swap(item, intruder);
    }
}
