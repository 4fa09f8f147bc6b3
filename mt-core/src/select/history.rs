//! The earlier sources that still count, and which candidate is farthest from them.

use std::collections::VecDeque;

pub(super) struct History<T> {
    earlier: VecDeque<T>,
    limit: usize,
}

impl<T> History<T> {
    pub fn new(limit: usize) -> Self {
        Self { earlier: VecDeque::new(), limit }
    }

    pub fn is_unlimited(&self) -> bool {
        self.limit == usize::MAX
    }

    /// Returns the source that no longer counts.
    pub fn push(&mut self, source: T) -> Option<T> {
        self.earlier.push_back(source);
        if self.earlier.len() > self.limit { self.earlier.pop_front() } else { None }
    }

    /// The position of the candidate that is farthest from its nearest earlier source.
    #[inline]
    pub fn max_min(&self, candidates: &[T], mut distance: impl FnMut(&T, &T) -> f64) -> usize {
        let (mut best, mut best_nearest) = (0, -1.0);
        'candidates: for (index, candidate) in candidates.iter().enumerate() {
            let mut nearest = f64::INFINITY;
            let (older, newer) = self.earlier.as_slices();
            for part in [older, newer] {
                for earlier in part {
                    let apart = distance(candidate, earlier);
                    if apart < nearest {
                        // Most candidates are beaten long before the end of the history.
                        if apart <= best_nearest {
                            continue 'candidates;
                        }
                        nearest = apart;
                    }
                }
            }
            if nearest > best_nearest {
                (best, best_nearest) = (index, nearest);
            }
        }
        best
    }

    /// The position of the candidate whose distances add up to the most.
    pub fn max_sum(&self, candidates: &[T], mut distance: impl FnMut(&T, &T) -> f64) -> usize {
        let mut sums = Vec::with_capacity(candidates.len());
        for candidate in candidates {
            let mut sum = 0.0;
            for earlier in &self.earlier {
                sum += distance(candidate, earlier);
            }
            sums.push(sum);
        }
        first_greatest(&sums)
    }
}

/// Among equals the first wins, which is as random as any other.
pub(super) fn first_greatest(scores: &[f64]) -> usize {
    let mut best = 0;
    for (index, &score) in scores.iter().enumerate() {
        if score > scores[best] {
            best = index;
        }
    }
    best
}
