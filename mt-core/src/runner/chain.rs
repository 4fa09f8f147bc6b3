//! Runs relations one after another, each on the follow-up of the one before.

use super::case::Case;
use super::step::Step;
use crate::choices::Lengths;

const STEPS: Lengths = Lengths { min: 1, max: 10 };

impl Case<'_> {
    /// `step` checks the relation at a position in `names`, and returns its follow-up. A step whose
    /// `assume` is false is left out.
    pub fn chain<I: Clone>(
        &mut self,
        names: &[&'static str],
        mut source: I,
        mut step: impl FnMut(&mut Self, usize, I) -> Option<I>,
    ) {
        self.enter(Step::Generator);
        // The steps are a list, so that shrinking can remove any of them.
        let (len, resume) = self.rng.open_list(STEPS);
        let mut checked = false;
        self.trace.base = 0;
        for _ in 0..len {
            self.rng.open_group();
            let (link, givens) = (self.rng.pick(names.len()), self.trace.givens.len());
            (self.judged, self.link) = (false, Some(names[link]));
            let follow_up = step(self, link, source.clone());
            self.rng.close();
            checked |= self.judged;
            match follow_up {
                _ if self.judged && self.degree < self.min_degree => break,
                Some(follow_up) => (source, self.trace.base) = (follow_up, self.trace.base + 1),
                None => self.trace.retract(givens),
            }
        }
        self.rng.close_list(resume);
        self.judged = checked;
    }
}
