//! Runs relations one after another, each on the follow-up of the one before.

use super::case::{Case, Ending};
use super::step::Step;
use crate::choices::Lengths;

const STEPS: Lengths = Lengths { min: 1, max: 10 };

impl Case<'_> {
    /// `step` checks the relation at a position in `names`, and leaves its follow-up in the last
    /// argument. A step that is skipped is left out.
    pub fn chain<I: Clone>(
        &mut self,
        names: &[&'static str],
        mut source: I,
        mut step: impl FnMut(&mut Self, usize, I, &mut Option<I>) -> Ending,
    ) -> Ending {
        self.enter(Step::Generator);
        self.trace.base = 0;
        // The steps are a list, so that shrinking can remove any of them.
        let (len, resume) = self.rng.open_list(STEPS);
        let mut ending = Ending::Skipped;
        for _ in 0..len {
            self.rng.open_group();
            let (link, givens) = (self.rng.pick(names.len()), self.trace.givens.len());
            self.trace.link = Some(names[link]);
            let mut follow_up = None;
            let latest = step(self, link, source.clone(), &mut follow_up);
            self.rng.close();
            let holds = match &latest {
                Ending::Judged(judgement) => judgement.degree >= self.min_degree,
                Ending::Error(1) => false,
                _ => {
                    self.trace.retract(givens);
                    continue;
                }
            };
            ending = latest;
            let Some(follow_up) = follow_up.filter(|_| holds) else { break };
            (source, self.trace.base) = (follow_up, self.trace.base + 1);
        }
        self.rng.close_list(resume);
        ending
    }
}
