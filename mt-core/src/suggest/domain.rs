//! Learns on which inputs the function returns promptly, so that no suggestion trips over the rest.

use std::cell::Cell;
use std::time::Duration;

use super::guards::{Guard, against};
use super::outputs::OutputType;
use super::transforms::Signature;
use super::trial::{Goal, Job, Milestone};
use super::trials::{CaseId, CaseResult, Problem, Trials};
use super::value::{Value, gap_between, largest};
use crate::execute::Purpose;
use crate::sorting::sort_by;

/// The survey takes so many sources, from at most so many draws.
const SAMPLE: usize = 2000;
const DRAWS: u64 = 100_000;

/// With no budget set, its stride through them doubles each time the function has taken this long.
const LAP: Duration = Duration::from_millis(250);

/// The usual time of a call is that of the quickest of the first few.
const FIRST_CALLS: usize = 5;

/// Guards are chosen as soon as so many calls were slow or hung.
const COSTLY_CALLS: usize = 3;

/// Guards are scored on about so many inputs of each kind.
const SCORED_INPUTS: usize = 200;

const MOST_GUARDS: usize = 8;

/// Guards must leave one source in so many, and this many different ones.
const LEAST_SHARE: usize = 25;
const LEAST_VARIETY: usize = 8;

pub(super) const LANES: u64 = 2;

pub(super) struct Trouble {
    pub input: Vec<Value>,
    pub problem: Problem,
}

pub(super) struct Domain<'a> {
    pub signature: Signature<'a>,
    /// Each with whether it must be kept from sources, and not only from follow-ups.
    pub guards: Vec<(Guard, Cell<bool>)>,
    /// Sources on which the function returned, from small to large.
    pub sound: Vec<Vec<Value>>,
    pub troubles: Vec<Trouble>,
    /// Whether no guards could be found for the troubles.
    gave_up: bool,
    pub output: Option<OutputType>,
    /// Whether outputs are as small as inputs. Fed back, a huge one might exhaust the memory.
    pub is_closed: bool,
}

impl<'a> Domain<'a> {
    /// Calls the function on ever larger sources, so that it proves slow before it hangs or aborts.
    #[inline]
    pub fn survey(
        trials: &mut Trials<'_, '_>,
        signature: Signature<'a>,
        budget: Option<u64>,
    ) -> Self {
        let mut domain = Self {
            signature,
            guards: Vec::new(),
            sound: Vec::new(),
            troubles: Vec::new(),
            gave_up: false,
            output: None,
            is_closed: true,
        };
        let sample = sample(trials);
        let (mut position, mut costly, mut usual, mut reach) = (0, 0, Duration::MAX, 0.0);
        while let Some((_, number, source)) = sample.get(position) {
            let laps = if budget.is_some() { 0 } else { trials.busy.as_millis() / LAP.as_millis() };
            position += 1 << laps.min(6);
            let is_known = |trouble: &Trouble| {
                trouble.is_costly() && gap_between(&trouble.input, source) == 0.0
            };
            if domain.troubles.iter().any(is_known) {
                continue;
            }
            let admits = &|_, input: &[Value]| domain.admits(input);
            let job =
                Job { source: Some(source), goal: Goal::Call, admits, purpose: Purpose::Search };
            let (result, record) = trials.run(CaseId { lane: 1, number: *number }, job);
            if let CaseResult::Problem(_, problem) = result {
                let trouble = Trouble { input: source.clone(), problem };
                costly += usize::from(trouble.is_costly());
                domain.troubles.push(trouble);
                if costly == COSTLY_CALLS {
                    costly = 0;
                    domain.narrow();
                }
            } else if let Some((mut output, value)) = record.output {
                // One output may be empty, and so have none of the floats that others have.
                if let Some(earlier) = &domain.output {
                    output.precision = output.precision.max(earlier.precision);
                }
                domain.sound.push(source.clone());
                domain.output = Some(output);
                reach = value.map_or(reach, |value| value.size().max(reach));
                usual = usual.min(record.times[0]);
                if domain.sound.len() == FIRST_CALLS {
                    trials.calibrate(usual);
                }
            }
        }
        domain.gave_up = !domain.narrow();
        let size = domain.sound.last().map_or(0.0, |source| largest(source));
        domain.is_closed = reach <= 1000.0 * size.max(1.0);
        domain
    }

    #[inline]
    pub fn admits(&self, input: &[Value]) -> bool {
        self.guards.iter().all(|(guard, _)| guard.admits(input))
    }

    #[inline]
    pub fn admits_source(&self, source: &[Value]) -> bool {
        let refusal = self.guards.iter().find(|(guard, _)| !guard.admits(source));
        refusal.inspect(|(_, is_for_sources)| is_for_sources.set(true)).is_none()
    }

    /// Whether an input beyond the guards may cost more than a panic.
    #[inline]
    pub fn is_costly(&self) -> bool {
        self.troubles.iter().any(Trouble::is_costly)
    }

    /// A source on which a pasted relation would still fail.
    #[inline]
    pub fn unguarded(&self) -> Option<&Trouble> {
        let fails = |trouble: &&Trouble| trouble.problem != Problem::Slow;
        self.troubles.iter().filter(fails).find(|trouble| self.admits(&trouble.input))
    }

    /// Takes a source that the survey missed.
    #[inline]
    pub fn learn(&mut self, trouble: Trouble) {
        if !self.gave_up || self.unguarded().is_none() {
            self.troubles.push(trouble);
            self.gave_up = !self.narrow();
        }
    }

    /// Guards against a follow-up if that costs no source, and says whether it did.
    #[inline]
    pub fn exclude(&mut self, follow_up: &[Value], is_for_sources: bool) -> bool {
        let is_free = |guard: &Guard| {
            !guard.admits(follow_up)
                && self
                    .sound
                    .iter()
                    .rev()
                    .all(|source| guard.admits(source) || !self.admits(source))
        };
        let found = against(&[follow_up], self.signature).into_iter().find(is_free);
        let found = found.filter(|_| self.guards.len() < MOST_GUARDS);
        found.map(|guard| self.guards.push((guard, Cell::new(is_for_sources)))).is_some()
    }

    /// Adds guards against all the troubles, or none. Each keeps out the most trouble for the least
    /// loss of sound sources.
    #[inline]
    fn narrow(&mut self) -> bool {
        let before = self.guards.len();
        loop {
            let troubles = self.troubles.iter().map(|trouble| &*trouble.input);
            let open: Vec<&[Value]> = troubles.filter(|input| self.admits(input)).collect();
            if open.is_empty() {
                self.prune(before);
                return true;
            }
            match self.best_guard(&open).filter(|_| self.guards.len() < MOST_GUARDS) {
                Some(guard) => self.guards.push((guard, Cell::new(true))),
                None => {
                    self.guards.truncate(before);
                    return false;
                }
            }
        }
    }

    #[inline]
    fn best_guard(&self, open: &[&[Value]]) -> Option<Guard> {
        let sound = self.sound.iter().map(|source| &**source);
        let sound: Vec<&[Value]> = sound.filter(|source| self.admits(source)).collect();
        let mut best: Option<(f64, Guard)> = None;
        for guard in against(open, self.signature) {
            let gain = share_refused(&guard, open);
            let score = gain - share_refused(&guard, &sound);
            if gain > 0.0
                && best.as_ref().is_none_or(|(best, _)| score > *best)
                && self.leaves_enough(&guard, &sound)
            {
                best = Some((score, guard));
            }
        }
        best.map(|(_, guard)| guard)
    }

    #[inline]
    fn leaves_enough(&self, guard: &Guard, sound: &[&[Value]]) -> bool {
        let (mut kept, mut variety): (_, Vec<&[Value]>) = (0, Vec::new());
        for &source in sound.iter().filter(|source| guard.admits(source)) {
            kept += 1;
            if variety.len() < LEAST_VARIETY
                && variety.iter().all(|other| gap_between(other, source) != 0.0)
            {
                variety.push(source);
            }
        }
        kept == sound.len()
            || (!guard.is_exception()
                && kept * LEAST_SHARE >= self.sound.len()
                && variety.len() == LEAST_VARIETY)
    }

    /// Drops the guards from position `first` on that later ones made needless.
    #[inline]
    fn prune(&mut self, first: usize) {
        let mut position = first;
        while position < self.guards.len() {
            let guard = self.guards.remove(position);
            if self.troubles.iter().any(|trouble| self.admits(&trouble.input)) {
                self.guards.insert(position, guard);
                position += 1;
            }
        }
    }
}

impl Trouble {
    #[inline]
    fn is_costly(&self) -> bool {
        !matches!(self.problem, Problem::Panic(_))
    }
}

/// Sources with their sizes and numbers, from small to large.
#[inline]
fn sample(trials: &mut Trials<'_, '_>) -> Vec<(f64, u64, Vec<Value>)> {
    let mut sample: Vec<(f64, _, _)> = Vec::new();
    for number in 0..DRAWS {
        let job =
            Job { source: None, goal: Goal::Draw, admits: &|_, _| true, purpose: Purpose::Search };
        if let (CaseResult::Reached(Milestone::Drawn), record) =
            trials.run(CaseId { lane: 0, number }, job)
        {
            let [source, _] = record.inputs;
            sample.push((largest(&source), number, source));
        }
        if sample.len() == SAMPLE {
            break;
        }
    }
    sort_by(&mut sample, &|a, b| a.0.total_cmp(&b.0));
    sample
}

#[inline]
fn share_refused(guard: &Guard, inputs: &[&[Value]]) -> f64 {
    let scored = inputs.iter().step_by(inputs.len() / SCORED_INPUTS + 1);
    let size = scored.len().max(1);
    scored.filter(|input| !guard.admits(input)).count() as f64 / size as f64
}
