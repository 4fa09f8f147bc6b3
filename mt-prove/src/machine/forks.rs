//! The choices that are not left to the solver: lengths and orders. Each way gets a run of its own.

use std::ops::RangeInclusive;

/// The choices of the present run, in the order in which they first came up.
#[derive(Default)]
pub(super) struct Forks(Vec<Fork>);

struct Fork {
    position: i128,
    range: RangeInclusive<usize>,
    chosen: usize,
}

impl Forks {
    /// Within a run, the same question has the same answer.
    pub fn choose(&mut self, position: i128, range: RangeInclusive<usize>) -> usize {
        let chosen = *range.start();
        match self.0.iter().find(|fork| (fork.position, &fork.range) == (position, &range)) {
            Some(fork) => return fork.chosen,
            None => self.0.push(Fork { position, range, chosen }),
        }
        chosen
    }

    /// Goes on to the next run, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(last) = self.0.pop() {
            if last.chosen < *last.range.end() {
                self.0.push(Fork { chosen: last.chosen + 1, ..last });
                return true;
            }
        }
        false
    }
}
