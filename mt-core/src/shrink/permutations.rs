//! Passes that bring a permutation down to one swap.

use super::ordering::{inversions, swap_children};
use super::shrinker::Shrinker;
use crate::choices::Choice;

/// Every swap among the moved items is tried once there are no more of them than this.
const FEW: usize = 6;

/// Sends moved items back to their places, and then tries to make do with a single, late swap.
pub(super) fn untangle(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(is_shuffled, |shrinker, path| {
        let moved_count = |case: &Choice| moved(order_at(case, path)).len();
        shrinker.by_halves(moved_count, |shrinker, run| {
            shrinker.attempt(|case| {
                let order = order_mut(case, path)?;
                let moved = moved(order);
                restore(order, moved.get(run)?);
                Some(())
            });
        });

        let len = order_at(&shrinker.best, path).len();
        let swaps = match *moved(order_at(&shrinker.best, path)) {
            [a, b] => vec![
                (len - 2, len - 1),
                (b - 1, b),
                (a, a + 1),
                (a + 1, b + 1),
                (a + 1, b),
                (a, b - 1),
            ],
            ref moved if moved.len() <= FEW => {
                moved.iter().rev().flat_map(|&a| moved.iter().map(move |&b| (a, b))).collect()
            }
            _ => Vec::new(),
        };
        let _ = swaps.into_iter().filter(|&(a, b)| a < b && b < len).any(|(a, b)| {
            shrinker.keeps(|case| {
                let order = order_mut(case, path)?;
                order.sort_unstable();
                order.swap(a, b);
                Some(())
            })
        });
    });
}

/// Reorders the items that a permutation seems to shuffle, and changes the permutation to match.
pub(super) fn reorder_source(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(is_shuffled, |shrinker, path| {
        let order = order_at(&shrinker.best, path).to_vec();
        let mut sources = shrinker.best.paths(|node| node.children().len() == order.len());
        sources.retain(|source| !path.starts_with(source));
        let _ = sources.iter().any(|source| {
            // The source and the follow-up change places.
            let traded = shrinker.keeps(|case| {
                let items = case.at_mut(source)?.children_mut()?;
                *items = order.iter().map(|&from| items[from].clone()).collect();
                *order_mut(case, path)? = inverse(&order);
                Some(())
            });
            // The follow-up stays as it is, or has the same two items exchanged as the source.
            traded
                || inversions(&shrinker.best, source).into_iter().any(|(a, b)| {
                    [false, true].into_iter().any(|in_follow_up_too| {
                        shrinker.keeps(|case| {
                            swap_children(case, source, a, b)?;
                            let order = order_mut(case, path)?;
                            order
                                .iter_mut()
                                .filter(|from| [a, b].contains(from))
                                .for_each(|from| *from = a + b - *from);
                            if in_follow_up_too {
                                order.swap(a, b);
                            }
                            Some(())
                        })
                    })
                })
        });
    });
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
    order.iter().enumerate().for_each(|(to, &from)| places[from] = to);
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
