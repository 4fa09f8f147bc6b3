//! Counts the cases of a run.

use std::sync::atomic::Ordering::Relaxed;

use super::case::Case;
use super::findings::{Degrees, Note, Tally, Verdict};
use super::progress::Progress;
use super::trial::Ending;
use crate::panics::Skip;
use crate::relation::Weakness;

/// Keeps the tally, and a copy of its counts where the watchdog can read them.
pub(super) struct Counter<'a> {
    pub tally: Tally,
    overflows: u64,
    filtered: u64,
    blanks: u64,
    progress: &'a Progress,
}

impl<'a> Counter<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self { tally: Tally::default(), overflows: 0, filtered: 0, blanks: 0, progress }
    }

    pub fn count(&mut self, ending: &Ending, case: &mut Case<'_>) {
        let tally = &mut self.tally;
        match ending {
            Ending::Skipped(skip) => {
                self.overflows += u64::from(*skip == Skip::Overflow);
                self.filtered += u64::from(*skip == Skip::Filter);
                tally.skipped += 1;
                return self.progress.skipped.store(tally.skipped, Relaxed);
            }
            Ending::Trivial => {
                tally.trivial += 1;
                self.progress.trivial.store(tally.trivial, Relaxed);
            }
            Ending::Failed(fault) if fault.verdict() == Verdict::Violated => {
                let parts = case.detail.iter().flat_map(|detail| &detail.parts);
                tally.violations += 1;
                tally.violated_follow_ups +=
                    parts.filter(|&&degree| degree < case.min_degree).count().max(1) as u64;
            }
            Ending::Failed(_) | Ending::Held => {}
        }
        if let Some(detail) = case.detail.as_ref().filter(|_| case.judged) {
            self.blanks += u64::from(detail.weakness == Some(Weakness::NotFinite));
            if detail.is_graded {
                tally.degrees.get_or_insert_with(Degrees::new).add(case.degree);
            }
        }
        case.reach.count();
        self.count_held(case);
    }

    /// Counts a case that is neither skipped, trivial, failed, graded nor categorised.
    #[inline(always)]
    pub fn count_held(&mut self, case: &Case<'_>) {
        self.tally.follow_ups += case.follow_ups;
        self.tally.cases += 1;
        self.progress.cases.store(self.tally.cases, Relaxed);
    }

    /// A note, if nine cases in ten compared nothing but NaN.
    pub fn blankness(&self) -> Option<Note> {
        (10 * self.blanks >= 9 * self.tally.cases).then_some(Note::Blank(self.blanks))
    }

    pub fn skip_hint(&self) -> &'static str {
        if 2 * self.overflows > self.tally.skipped {
            "the transform overflows on nearly every source; narrow `input`"
        } else if 2 * self.filtered > self.tally.skipped {
            "a `filter` turns down nearly every value; build the values that it wants with `map`"
        } else {
            "`assume` turns down nearly every source; write an `input` that makes the ones it wants"
        }
    }
}
