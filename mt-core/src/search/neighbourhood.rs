//! Runs cases that differ little from a failing one, to learn what makes it fail.

use std::time::{Duration, Instant};

use super::plan::Plan;
use crate::choices::{Bits, Choice, Recipe};
use crate::execute::{Execution, Executor, Kind, Purpose, Start, Status};
use crate::mutate::{HOLE, mutate};

/// So many neighbours are surveyed.
const NEIGHBOURS: usize = 300;

/// A part is free if the case fails with so many fresh draws of it, and holds with none.
const DRAWS: usize = 100;

/// So many sources are shown of each free part.
const EXAMPLES: usize = 20;

/// Each of the two searches ends after this long.
const TIME: Duration = Duration::from_secs(3);

pub(crate) struct Neighbourhood<'n, 'a> {
    executor: &'n mut Executor<'a>,
    case: Recipe,
    kind: Kind,
    /// How many cases have had fresh draws.
    drawn: u64,
}

impl<'n, 'a> Neighbourhood<'n, 'a> {
    /// `None` if the case does not fail.
    pub fn of(executor: &'n mut Executor<'a>, case: &Recipe) -> Option<Self> {
        let execution = executor.run(Start::played(case.clone()), Purpose::Check);
        let kind = execution.fault()?.kind();
        // Played choices know their bounds, which the text of a recipe does not.
        Some(Self { executor, case: execution.into_evidence().recipe?, kind, drawn: 0 })
    }

    /// Adds cases that are an edit or two away to the plan's survey.
    pub fn survey(&mut self, plan: &Plan) {
        let (started, mut bits) = (Instant::now(), Bits::seeded(plan.stream.key()));
        self.executor.survey = plan.survey.clone();
        for _ in (0..NEIGHBOURS).take_while(|_| started.elapsed() < TIME) {
            let mut choices = self.case.choices.clone();
            for _ in 0..=bits.below(2) {
                mutate(&mut choices, &self.case.choices, &mut bits);
            }
            self.run(choices, Purpose::Shrinking);
        }
        self.executor.survey = None;
    }

    /// The case's source, and then the largest parts that can all be drawn afresh at once while it
    /// still fails. Each is given as some of the sources that the case has when that part alone is.
    pub fn free_parts(&mut self) -> Vec<Vec<String>> {
        let (started, mut free) = (Instant::now(), self.case.choices.clone());
        let own = self.executor.inputs(Start::played(self.case.clone())).trace.source();
        let mut parts = vec![Vec::from_iter(own)];
        for path in self.case.choices.paths(&|node| *node != HOLE) {
            // What lies within a hole is no longer there.
            let Some(freer) = with_hole(&free, &path) else { continue };
            if started.elapsed() > TIME {
                break;
            }
            if self.always_fails(&freer) {
                free = freer;
                parts.extend(with_hole(&self.case.choices, &path).map(|it| self.sources(&it)));
            }
        }
        parts
    }

    fn always_fails(&mut self, choices: &Choice) -> bool {
        let mut failed = 0;
        for _ in 0..4 * DRAWS {
            let execution = self.run(choices.clone(), Purpose::Shrinking);
            match execution.status {
                Status::Skipped(_) => continue,
                _ if execution.fails_as(&self.kind) => failed += 1,
                _ => return false,
            }
            if failed == DRAWS {
                return true;
            }
        }
        false
    }

    fn sources(&mut self, choices: &Choice) -> Vec<String> {
        let source = |_| self.run(choices.clone(), Purpose::Inputs).into_evidence().trace.source();
        (0..EXAMPLES).filter_map(source).collect()
    }

    fn run(&mut self, choices: Choice, purpose: Purpose) -> Execution {
        self.drawn += 1;
        let recipe = Box::new(Recipe { supply: self.case.supply, choices });
        self.executor.run(Start::Continued(recipe, self.drawn), purpose)
    }
}

fn with_hole(choices: &Choice, path: &[usize]) -> Option<Choice> {
    let mut choices = choices.clone();
    *choices.at_mut(path)? = HOLE;
    Some(choices)
}
