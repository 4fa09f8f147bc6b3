//! The best failing case so far, and the searches that every pass uses to better it.
//!
//! The passes' many closures are taken as `&dyn Fn`, so that the code around them is compiled once.

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::choices::Choice;
use crate::panics::Skip;

/// How many values past a skipped one a search looks for a value that runs.
const SKIP_REACH: usize = 8;

/// What running a candidate showed.
#[derive(Debug)]
pub(crate) enum Reply {
    /// It fails in the same way. The record is what the generators made of the candidate.
    Fails(Choice),
    /// It holds, or fails in another way.
    Passes,
    Skipped(Skip),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShrinkLimit {
    pub calls: u64,
    pub time: Duration,
    pub clock: fn() -> Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    Kept,
    Refused,
    Skipped(Skip),
}

pub(super) type Path = Vec<usize>;

/// Changes a case, or returns `None` if it does not apply.
type Edit<'a> = &'a dyn Fn(&mut Choice) -> Option<()>;

/// An [`Edit`] that sets something in the case to an amount.
type SetAmount<'a> = &'a dyn Fn(&mut Choice, u128) -> Option<()>;

pub(super) struct Shrinker<'a> {
    pub best: Choice,
    pub calls: u64,
    test: &'a mut dyn FnMut(Choice) -> Reply,
    limit: ShrinkLimit,
    started: Instant,
    spent: bool,
    improvements: u64,
    /// The fingerprints of the candidates that were run.
    tried: HashMap<u64, Attempt>,
}

impl<'a> Shrinker<'a> {
    pub fn new(best: Choice, limit: ShrinkLimit, test: &'a mut dyn FnMut(Choice) -> Reply) -> Self {
        let (started, tried) = ((limit.clock)(), HashMap::new());
        Self { best, calls: 0, test, limit, started, spent: false, improvements: 0, tried }
    }

    /// Runs a pass, and says whether it bettered the case.
    pub fn run(&mut self, pass: fn(&mut Shrinker<'_>)) -> bool {
        let before = self.improvements;
        if !self.spent {
            pass(self);
        }
        self.improvements > before
    }

    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// Edits a copy of the best case and runs it.
    pub fn attempt(&mut self, edit: Edit<'_>) -> Attempt {
        self.spent = self.spent
            || self.calls >= self.limit.calls
            || (self.limit.clock)() - self.started >= self.limit.time;
        if self.spent {
            return Attempt::Refused;
        }
        let mut candidate = self.best.clone();
        if edit(&mut candidate).is_none() || candidate.cmp_simplicity(&self.best).is_ge() {
            return Attempt::Refused;
        }
        let fingerprint = candidate.fingerprint();
        if let Some(&known) = self.tried.get(&fingerprint) {
            return known;
        }
        self.calls += 1;
        let attempt = match (self.test)(candidate) {
            Reply::Fails(record) if record.cmp_simplicity(&self.best).is_lt() => {
                self.best = record;
                self.improvements += 1;
                Attempt::Kept
            }
            Reply::Fails(_) | Reply::Passes => Attempt::Refused,
            Reply::Skipped(skip) => Attempt::Skipped(skip),
        };
        self.tried
            .insert(fingerprint, if attempt == Attempt::Kept { Attempt::Refused } else { attempt });
        attempt
    }

    pub fn keeps(&mut self, edit: Edit<'_>) -> bool {
        self.attempt(edit) == Attempt::Kept
    }

    /// Visits each wanted node in order. After an improvement it finds the nodes anew, and goes on
    /// behind the one that it just visited.
    pub fn for_each(&mut self, wanted: fn(&Choice) -> bool, visit: &dyn Fn(&mut Self, &[usize])) {
        let mut paths = self.best.paths(&wanted);
        let mut next = 0;
        while next < paths.len() && !self.spent {
            let before = self.improvements;
            let path = std::mem::take(&mut paths[next]);
            visit(self, &path);
            next += 1;
            if self.improvements > before {
                paths = self.best.paths(&wanted);
                next = paths.partition_point(|other| *other <= path);
            }
        }
    }

    /// Searches below `current` for the least amount that `edit` can set and still fail.
    pub fn least(&mut self, current: u128, edit: SetAmount<'_>) -> bool {
        let (mut low, mut high) = (0, current);

        // Most minima are small, so climb from below in ever longer strides.
        let mut amount = 0;
        while amount < high {
            match self.first_to_run(&mut (amount..high), edit) {
                Some((kept, true)) => high = kept,
                _ => low = amount + 1,
            }
            amount = if amount < 2 { amount + 1 } else { amount.saturating_mul(amount) };
        }
        // An amount that is least already should cost one more call, not a bisection.
        if high == current {
            match self.first_to_run(&mut (low..high).rev(), edit) {
                Some((kept, true)) => high = kept,
                Some(_) => return false,
                None => {}
            }
        }
        while low < high && !self.spent {
            let middle = midpoint(low, high);
            match self.first_to_run(&mut (middle..high), edit) {
                Some((kept, true)) => high = kept,
                Some((refused, _)) => low = refused + 1,
                None => low = middle + 1,
            }
        }
        high < current
    }

    /// The first amount whose case is not skipped, and whether it was kept. A skip says nothing
    /// about the amounts around it, so it must not steer a search.
    fn first_to_run(
        &mut self,
        amounts: &mut dyn Iterator<Item = u128>,
        edit: SetAmount<'_>,
    ) -> Option<(u128, bool)> {
        for amount in amounts.take(SKIP_REACH) {
            match self.attempt(&|case| edit(case, amount)) {
                Attempt::Skipped(_) => {}
                attempt => return Some((amount, attempt == Attempt::Kept)),
            }
        }
        None
    }

    /// Offers `apply` ever shorter runs of `0..len(best)`: the whole, its halves, and so on down to
    /// single positions. Later runs come first, so that removing one leaves the rest in place.
    pub fn by_halves(
        &mut self,
        len: &dyn Fn(&Choice) -> usize,
        apply: &dyn Fn(&mut Self, Range<usize>),
    ) {
        let mut size = len(&self.best);
        while size > 0 {
            let mut end = len(&self.best);
            while end > 0 && !self.spent {
                let start = end.saturating_sub(size);
                apply(self, start..end);
                end = start.min(len(&self.best));
            }
            size = if size == 1 { 0 } else { size.min(len(&self.best)).div_ceil(2).min(size - 1) };
        }
    }
}

/// Halves the number of digits while the bounds are far apart, and the distance after that.
fn midpoint(low: u128, high: u128) -> u128 {
    match (low.max(1).ilog2(), high.ilog2()) {
        (from, to) if to - from > 2 => 1 << from.midpoint(to),
        _ => low + (high - low) / 2,
    }
}
