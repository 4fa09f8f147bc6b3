//! Selection by the category-partition distance: the number of categories in which two sources
//! have different choices.

use std::collections::HashMap;

use super::history::{History, first_greatest};
use crate::settings::Method;

/// A source's choice in each category, as a hash.
type Frame = Vec<u64>;

/// Two categories and a choice in each. A category paired with itself stands for a single choice.
type Pair = (usize, u64, usize, u64);

pub(super) struct Categories {
    method: Method,
    history: History<Frame>,
    /// How many sources in the history have each choice, and for `adaptive()` each pair of them.
    counts: HashMap<Pair, u64>,
}

impl Categories {
    /// `aging` is how many earlier sources count, if not all.
    pub fn new(method: Method, aging: Option<usize>) -> Self {
        Self { method, history: History::new(aging.unwrap_or(usize::MAX)), counts: HashMap::new() }
    }

    pub fn choose(&self, candidates: &[Frame]) -> usize {
        if self.method == Method::MaxMin {
            return self.history.max_min(candidates, |a, b| {
                a.iter().zip(b).filter(|(a, b)| a != b).count() as f64
            });
        }
        let scores: Vec<f64> = candidates.iter().map(|frame| self.novelty(frame)).collect();
        first_greatest(&scores)
    }

    fn novelty(&self, frame: &Frame) -> f64 {
        let mut novelty = 0.0;
        for pair in &pairs(frame, self.method) {
            let count = self.counts.get(pair).map_or(0.0, |&count| count as f64);
            novelty += match self.method {
                // The sum of distances is greatest where the fewest earlier sources share a choice, as
                // Barus et al. (2016) observed.
                Method::MaxSum => -count,
                _ => 1.0 / (1.0 + count),
            };
        }
        novelty
    }

    pub fn remember(&mut self, frame: Frame) {
        for &pair in &pairs(&frame, self.method) {
            *self.counts.entry(pair).or_default() += 1;
        }
        // With nothing to forget, the counts are all that is needed.
        if self.method != Method::MaxMin && self.history.is_unlimited() {
            return;
        }
        let Some(forgotten) = self.history.push(frame) else { return };
        for &pair in &pairs(&forgotten, self.method) {
            self.counts.entry(pair).and_modify(|count| *count -= 1);
        }
    }
}

fn pairs(frame: &Frame, method: Method) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for a in 0..frame.len() {
        let end = if method == Method::Adaptive { frame.len() } else { a + 1 };
        for b in a..end {
            pairs.push((a, frame[a], b, frame[b]));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn counting_choices_picks_what_summing_distances_would() {
        let (mut counted, mut summed) = (Categories::new(Method::MaxSum, Some(7)), History::new(7));
        for candidates in vecs(vecs(0..3, 4), 10).samples(1).take(300) {
            let chosen = counted.choose(&candidates);
            assert_eq!(
                chosen,
                summed.max_sum(&candidates, |a: &Frame, b| a
                    .iter()
                    .zip(b)
                    .filter(|(a, b)| a != b)
                    .count() as f64)
            );
            counted.remember(candidates[chosen].clone());
            summed.push(candidates[chosen].clone());
        }
    }
}
