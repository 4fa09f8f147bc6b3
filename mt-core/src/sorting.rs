//! A stable sort for the engine's lists that is compiled only once.
//!
//! The standard sort is compiled anew for each type and closure, which would be a tenth of the code
//! that every user builds. This has it sort positions instead.

use std::cmp::Ordering;

pub(crate) fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    let mut from = sorted_positions(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Each cycle of the permutation is followed once, and leaves its positions pointing at themselves.
    for start in 0..from.len() {
        let mut at = start;
        while from[at] != start {
            let next = std::mem::replace(&mut from[at], at);
            items.swap(at, next);
            at = next;
        }
        from[at] = at;
    }
}

fn sorted_positions(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..len).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        for mut items in any::<Vec<(i8, u8)>>().samples(1).take(500) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by(&mut items, &|a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
