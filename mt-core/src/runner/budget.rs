//! When a run has had enough cases.

use std::time::Instant;

use super::findings::Note;
use super::plan::{Patience, Plan};
use super::trial::Ending;

/// No run ends for lack of time before it has this many cases.
const LEAST_CASES: u64 = 20;

/// A run gives up after this many skips for each case of its budget.
const SKIPS_PER_CASE: u64 = 100;

/// A run that gave up is vacuous if it checked less than this part of its budget.
const LEAST_SHARE: u64 = 20;

/// With a set budget, this many cases that hold go by between two looks at the limits.
const STRIDE: u64 = 64;

pub(super) struct Budget {
    /// The listed sources that are still to run.
    listed: u64,
    wanted: u64,
    generated: u64,
    skipped: u64,
    /// How many more cases can be taken without a look at the limits.
    plain: u64,
    started: Instant,
    patience: Option<Patience>,
    out_of_time: bool,
}

impl Budget {
    pub fn new(plan: &Plan, listed: u64) -> Self {
        Self {
            listed,
            wanted: plan.cases,
            generated: 0,
            skipped: 0,
            plain: 0,
            started: Instant::now(),
            patience: plan.patience,
            out_of_time: false,
        }
    }

    /// Takes a case that held, if that surely leaves room for another.
    #[inline(always)]
    pub fn takes_plainly(&mut self) -> bool {
        if self.plain == 0 {
            return false;
        }
        (self.plain, self.generated) = (self.plain - 1, self.generated + 1);
        true
    }

    pub fn take(&mut self, ending: &Ending) {
        match ending {
            _ if self.listed > 0 => self.listed -= 1,
            Ending::Skipped(_) => self.skipped += 1,
            _ => self.generated += 1,
        }
        let has_least =
            self.generated >= LEAST_CASES || self.skipped >= LEAST_CASES * SKIPS_PER_CASE;
        self.out_of_time = has_least
            && self.patience.is_some_and(|(Patience::Default(time) | Patience::Asked(time))| {
                self.started.elapsed() >= time
            });
        let only_counts = self.listed == 0 && self.patience.is_none();
        self.plain = if only_counts {
            self.wanted.saturating_sub(self.generated + 1).min(STRIDE)
        } else {
            0
        };
    }

    pub fn wants_more(&self) -> bool {
        let may_skip = self.skipped < self.wanted.saturating_mul(SKIPS_PER_CASE);
        self.listed > 0 || (self.generated < self.wanted && may_skip && !self.out_of_time)
    }

    /// Whether skips left almost no cases.
    pub fn is_starved(&self) -> bool {
        self.generated
            < if self.out_of_time { LEAST_CASES } else { self.wanted.div_ceil(LEAST_SHARE) }
    }

    /// Why the run has fewer cases than were wanted.
    pub fn shortfall(&self) -> Option<Note> {
        let note = match self.patience.filter(|_| self.out_of_time) {
            Some(Patience::Default(time)) => Note::StoppedEarly(time),
            Some(Patience::Asked(_)) => return None,
            None => Note::ManySkips,
        };
        (self.generated < self.wanted).then_some(note)
    }
}
