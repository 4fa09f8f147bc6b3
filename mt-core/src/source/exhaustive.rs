//! Random cases, with every source among them if the domain fits the budget.
//!
//! The random ones come first, since they lean to edges and a slow function may get no further.

use super::{CaseSource, InOrder};
use crate::choices::{Bias, Bits, Choice, Recipe, StreamPosition};
use crate::execute::{Execution, Executor, Purpose, Request, Start};

/// The largest domain that is covered, since all of it is kept in memory.
const LARGEST: u64 = 1 << 17;

/// At most so many random cases come first.
const LEAD: u64 = 1000;

/// A domain is counted only if so many random cases look as if it had no more than so many times
/// the room. The count gives up after as many times that.
const PROBES: u64 = 4;
const MARGIN: u64 = 8;

pub(crate) struct Exhaustive {
    random: InOrder,
    budget: u64,
    seed: u64,
    phase: Phase,
    /// Whether the latest case was a random one.
    is_random: bool,
}

enum Phase {
    /// With the record of the first case, once that has run. For most relations it settles that the
    /// domain is too large.
    Sizing(Option<Choice>),
    Covering {
        lead: u64,
        pending: Vec<Choice>,
        size: u64,
    },
    TooLarge,
}

impl Exhaustive {
    /// `budget` is the count of cases.
    pub fn new(executor: &Executor<'_>, budget: u64, seed: u64) -> Self {
        let random = InOrder::random(executor);
        Self { random, budget, seed, phase: Phase::Sizing(None), is_random: true }
    }

    /// The size of the domain, if all of it has run.
    pub fn covered(&self) -> Option<u64> {
        match &self.phase {
            Phase::Covering { pending, size, .. } if pending.is_empty() => Some(*size),
            _ => None,
        }
    }

    /// Covers as many of a case's draws as fit: the source, then each `given` and transform.
    fn plan(&self, executor: &mut Executor<'_>, first: Choice) -> Phase {
        let room = self.budget.min(LARGEST);
        let mut depth = fitting_draws(&first, room);
        for number in 0..PROBES {
            if depth > 0 {
                let (record, _) =
                    executor.draws(Start::At(StreamPosition::apart(number, Bias::Uniform)));
                let fitting = fitting_draws(&record, room);
                if fitting < record.children().len() {
                    depth = depth.min(fitting);
                }
            }
        }
        while depth > 0 {
            let Some(mut pending) = enumerate(executor, depth, room) else {
                depth -= 1;
                continue;
            };
            let (size, mut bits) = (pending.len() as u64, Bits::seeded(self.seed));
            if let Some(done) =
                pending.iter().position(|it| first.children().starts_with(it.children()))
            {
                pending.swap_remove(done);
            }
            for last in 1..pending.len() {
                pending.swap(last, bits.below(last as u64 + 1) as usize);
            }
            let lead = LEAD.min(self.budget.saturating_sub(1 + pending.len() as u64));
            return Phase::Covering { lead, pending, size };
        }
        Phase::TooLarge
    }
}

impl CaseSource for Exhaustive {
    fn next(&mut self, executor: &mut Executor<'_>, most: u64) -> Option<Request> {
        if let Phase::Sizing(Some(first)) = &mut self.phase {
            let first = std::mem::replace(first, Choice::Group(Vec::new()));
            self.phase = self.plan(executor, first);
        }
        self.is_random = true;
        match &mut self.phase {
            Phase::Sizing(_) => {
                Some(Request { purpose: Purpose::RecordedSearch, ..self.random.next(executor, 1)? })
            }
            Phase::Covering { lead: lead @ 1.., .. } => self.random.next(executor, most.min(*lead)),
            Phase::Covering { pending, .. } if !pending.is_empty() => {
                let recipe = Box::new(Recipe::drawn(pending.pop()?));
                let start = Start::Continued(recipe, pending.len() as u64);
                self.is_random = false;
                Some(Request { start, purpose: Purpose::RecordedSearch })
            }
            _ => self.random.next(executor, most),
        }
    }

    fn hear(&mut self, execution: &Execution) {
        if self.is_random {
            self.random.hear(execution);
        }
        match &mut self.phase {
            Phase::Sizing(first) => *first = execution.recipe().map(|it| it.choices.clone()),
            Phase::Covering { lead, .. } => *lead = lead.saturating_sub(execution.streak.cases + 1),
            Phase::TooLarge => {}
        }
    }
}

/// How many of a record's first draws may together have few enough alternatives.
fn fitting_draws(record: &Choice, room: u64) -> usize {
    let (mut alternatives, mut depth) = (1.0, 0);
    for draw in record.children() {
        alternatives *= draw.alternatives();
        if alternatives > (MARGIN * room) as f64 {
            break;
        }
        depth += 1;
    }
    depth
}

/// Every record of the first `depth` draws that no filter turns down, unless there are too many.
fn enumerate(executor: &mut Executor<'_>, depth: usize, room: u64) -> Option<Vec<Choice>> {
    let (mut records, mut next) = (Vec::new(), Choice::Group(Vec::new()));
    for _ in 0..MARGIN * room {
        let (mut record, is_filtered) = executor.draws(Start::played(Recipe::drawn(next)));
        let draws = record.children_mut()?;
        let is_valid = !is_filtered || draws.len() > depth;
        draws.truncate(depth);
        if is_valid {
            records.push(record.clone());
        }
        if records.len() as u64 > room {
            break;
        } else if !record.advance()? {
            // A generator with nothing to choose may have a state of its own.
            return (records.len() > 1).then_some(records);
        }
        next = record;
    }
    None
}
