//! When a source has had enough cases.

use std::time::{Duration, Instant};

use super::plan::{Plan, TimeLimit};
use super::tally::Tally;
use crate::warning::Warning;

/// Unless the user set the time, no run ends for lack of it before so many cases were not trivial.
const LEAST_CASES: u64 = 20;

/// It does end without them once so many were trivial, or so many skipped.
const MOST_TRIVIAL: u64 = 10 * LEAST_CASES;
const MOST_SKIPS: u64 = SKIPS_PER_CASE * LEAST_CASES;

/// A run gives up after this many skips for each case of its budget.
const SKIPS_PER_CASE: u64 = 100;

/// A run that gave up is vacuous if it checked less than this part of its budget.
const LEAST_SHARE: u64 = 20;

/// Reading the clock costs as much as a cheap case. So while cases are quick enough for two
/// readings to be this close, ever more of them go by in between, up to so many.
const QUICK: Duration = Duration::from_millis(1);
const MAX_STRIDE: u64 = 64;

pub(super) struct Budget {
    cases: u64,
    time: Option<TimeLimit>,
    clock: fn() -> Instant,
    started: Instant,
    /// The counts before the first case of this budget.
    before: Tally,
    /// The count of cases and skips at which the limits need another look.
    next_look: u64,
    stride: u64,
    last_look: Instant,
    is_out_of_time: bool,
}

impl Budget {
    /// `started` is when the run's time began.
    pub fn new(plan: &Plan, started: Instant, before: Tally) -> Self {
        Self {
            cases: plan.cases,
            time: plan.time,
            clock: plan.clock,
            started,
            before,
            next_look: 0,
            stride: 1,
            last_look: started,
            is_out_of_time: false,
        }
    }

    /// The same with another number of cases, and no limit in time.
    pub fn of_cases(self, cases: u64) -> Self {
        Self { cases, time: None, ..self }
    }

    /// How many cases may run before it is asked again. With 0, it is spent.
    pub fn allowance(&mut self, tally: &Tally) -> u64 {
        let done = tally.cases + tally.skipped;
        if done >= self.next_look {
            self.next_look = done.saturating_add(self.look(tally));
        }
        self.next_look - done
    }

    pub fn cases_left(&self, tally: &Tally) -> u64 {
        self.cases.saturating_sub(self.spent(tally).0)
    }

    fn look(&mut self, tally: &Tally) -> u64 {
        let (cases, trivial, skipped) = self.spent(tally);
        if let Some(limit) = self.time {
            let now = (self.clock)();
            let is_quick = now - self.last_look < QUICK && cases + skipped > 0;
            self.stride = if is_quick { MAX_STRIDE.min(2 * self.stride) } else { 1 };
            self.last_look = now;
            let (time, least) = match limit {
                TimeLimit::Default(time) | TimeLimit::Turn(time) => (time, LEAST_CASES),
                TimeLimit::Asked(time) => (time, 1),
            };
            self.is_out_of_time = now - self.started >= time
                && (cases - trivial >= least || trivial >= MOST_TRIVIAL || skipped >= MOST_SKIPS);
        } else {
            self.stride = u64::MAX;
        }
        let skips_left = self.cases.saturating_mul(SKIPS_PER_CASE).saturating_sub(skipped);
        let left = if self.is_out_of_time { 0 } else { skips_left.min(self.cases_left(tally)) };
        left.min(self.stride)
    }

    /// Whether skips left almost no cases.
    pub fn is_starved(&self, tally: &Tally) -> bool {
        let (cases, _, skipped) = self.spent(tally);
        if self.is_out_of_time {
            cases < LEAST_CASES && skipped >= MOST_SKIPS
        } else {
            cases < self.cases.div_ceil(LEAST_SHARE)
        }
    }

    /// Why the run has fewer cases than were wanted.
    pub fn shortfall(&self, tally: &Tally) -> Option<Warning> {
        let warning = match self.time.filter(|_| self.is_out_of_time) {
            Some(TimeLimit::Default(time)) => Warning::StoppedEarly(time),
            Some(TimeLimit::Turn(_) | TimeLimit::Asked(_)) => return None,
            None => Warning::ManySkips,
        };
        (self.spent(tally).0 < self.cases).then_some(warning)
    }

    /// The cases, the trivial ones among them, and the skips.
    fn spent(&self, now: &Tally) -> (u64, u64, u64) {
        let before = &self.before;
        (now.cases - before.cases, now.trivial - before.trivial, now.skipped - before.skipped)
    }
}
