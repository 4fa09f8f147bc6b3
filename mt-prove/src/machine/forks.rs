//! The decisions that are not symbolic: the length of a drawn vector, and a permutation.
//!
//! The case is run once for each way to take them, shortest and least shuffled first.

#[derive(Default)]
pub(crate) struct Forks {
    /// The decisions of this run, each with the number of its alternatives.
    taken: Vec<(usize, usize)>,
    reached: usize,
}

impl Forks {
    pub(super) fn take(&mut self, count: usize) -> usize {
        if self.reached == self.taken.len() {
            self.taken.push((0, count));
        }
        self.reached += 1;
        self.taken[self.reached - 1].0
    }

    pub(super) fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut left: Vec<usize> = (0..len).collect();
        (0..len).map(|_| left.remove(self.take(left.len()))).collect()
    }

    /// A swap of two neighbours, if there are two.
    pub(super) fn transposition(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        if len > 1 {
            let second = len - 1 - self.take(len - 1);
            order.swap(second - 1, second);
        }
        order
    }

    /// Prepares the next run, if there is one.
    pub fn advance(&mut self) -> bool {
        self.reached = 0;
        while let Some((taken, count)) = self.taken.pop() {
            if taken + 1 < count {
                self.taken.push((taken + 1, count));
                return true;
            }
        }
        false
    }
}
