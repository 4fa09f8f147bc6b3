//! The fewest sets that hold as much as all of them do.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

/// The problem is NP-hard, so the search ends after looking at about this many sets.
const MAX_STEPS: usize = 2_000_000;

pub struct SetCover {
    /// Positions, in order. Among equally good sets, the earlier is taken.
    pub chosen: Vec<usize>,
    /// Whether the search ran to its end, so that no smaller cover exists.
    pub is_smallest: bool,
}

pub fn smallest(sets: &[FixedBitSet]) -> SetCover {
    let mut wanted = FixedBitSet::new();
    sets.iter().for_each(|set| wanted.union_with(set));
    let mut holders = vec![Vec::new(); wanted.len()];
    for (position, set) in sets.iter().enumerate() {
        set.ones().for_each(|element| holders[element].push(position));
    }
    let mut search = Search { sets, holders, best: None, steps: 0 };
    search.extend(&mut Vec::new(), &wanted);
    let mut chosen = search.best.unwrap_or_default();
    chosen.sort_unstable();
    SetCover { chosen, is_smallest: search.steps <= MAX_STEPS }
}

/// The `chosen` sets in the order in which each adds the most to those before it.
pub fn largest_first(sets: &[FixedBitSet], mut chosen: Vec<usize>) -> Vec<usize> {
    let mut held = FixedBitSet::new();
    for next in 0..chosen.len() {
        chosen[next..].sort_by_cached_key(|&it| Reverse(sets[it].difference(&held).count()));
        held.union_with(&sets[chosen[next]]);
    }
    chosen
}

struct Search<'a> {
    sets: &'a [FixedBitSet],
    /// For each element, the sets that have it.
    holders: Vec<Vec<usize>>,
    best: Option<Vec<usize>>,
    steps: usize,
}

impl Search<'_> {
    /// Some set must bring the rarest missing element. Trying the largest first makes the first
    /// cover a good one.
    fn extend(&mut self, chosen: &mut Vec<usize>, missing: &FixedBitSet) {
        let Some(rarest) = missing.ones().min_by_key(|&element| self.holders[element].len()) else {
            return self.best = Some(chosen.clone());
        };
        let mut options = self.holders[rarest].clone();
        options.sort_by_cached_key(|&position| {
            Reverse(self.sets[position].intersection_count(missing))
        });
        self.steps += options.len() + missing.count_ones(..);
        for position in options {
            if self
                .best
                .as_ref()
                .is_some_and(|best| chosen.len() + 1 >= best.len() || self.steps > MAX_STEPS)
            {
                return;
            }
            let mut rest = missing.clone();
            rest.difference_with(&self.sets[position]);
            chosen.push(position);
            self.extend(chosen, &rest);
            chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(sets: &[&[usize]]) -> Vec<usize> {
        let cover = smallest(&Vec::from_iter(sets.iter().map(|set| set.iter().copied().collect())));
        assert!(cover.is_smallest);
        cover.chosen
    }

    #[test]
    fn the_largest_set_is_left_out_when_two_others_do() {
        assert_eq!(chosen(&[&[0, 1, 3, 4], &[0, 1, 2], &[3, 4, 5], &[2], &[5]]), [1, 2]);
    }

    #[test]
    fn each_set_adds_more_than_those_after_it() {
        let sets: [&[usize]; 3] = [&[0, 1, 9], &[5, 6], &[0, 1, 2, 3]];
        let sets = sets.map(|set| set.iter().copied().collect());
        assert_eq!(largest_first(&sets, vec![0, 1, 2]), [2, 1, 0]);
    }

    #[test]
    fn the_earlier_of_equal_sets_is_taken_and_an_empty_one_never() {
        assert_eq!(chosen(&[&[], &[1], &[1]]), [1]);
        assert_eq!(chosen(&[&[], &[]]), [0; 0]);
    }
}
