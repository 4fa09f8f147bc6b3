//! Runs the cases that a selection chooses.

use super::case::{Case, Purpose};
use super::progress::Start;
use super::trial::{Ending, Trials};
use crate::choices::{Bias, StreamPosition};
use crate::panics::{self, Unwound};
use crate::select::{Candidate, Selector};

/// A turn draws at most this many times the candidates that it wants, when `assume` turns some down.
const TRIES: usize = 4;

/// After this many skips in a row, a selection gives way. Its sources are large and far apart, and
/// `assume` or an overflow may rule out nearly all of those, though not the usual ones.
const PATIENCE: usize = 64;

impl Trials<'_> {
    /// Like [`run_fresh`](Self::run_fresh). Returns whether the selection gave way. An error is a
    /// fault of the user's distance.
    pub fn run_chosen(
        &mut self,
        mut selector: Selector,
        mut next: impl FnMut(Ending, &mut Case<'_>) -> bool,
    ) -> Result<bool, String> {
        let mut listed = 0..self.listed();
        let (mut drawn, mut skips, mut gave_way) = (0, 0, false);
        loop {
            let start = match listed.next() {
                Some(number) => Some(StreamPosition::apart(number, Bias::Uniform)),
                None if gave_way => Some(self.next_place(&mut drawn, Bias::Usual)),
                None => self.choose(&mut selector, &mut drawn)?,
            };
            let Some(start) = start else { continue };
            let (ending, _) = self.run_recorded(Start::Fresh(start), Purpose::Search);
            skips = if let Ending::Skipped(_) = ending { skips + 1 } else { 0 };
            gave_way |= skips >= PATIENCE;
            if !next(ending, &mut self.case) {
                return Ok(gave_way);
            }
        }
    }

    /// `drawn` counts the candidates of the run.
    fn next_place(&self, drawn: &mut u64, bias: Bias) -> StreamPosition {
        *drawn += 1;
        StreamPosition::apart(self.listed() + *drawn - 1, bias)
    }

    fn choose(
        &mut self,
        selector: &mut Selector,
        drawn: &mut u64,
    ) -> Result<Option<StreamPosition>, String> {
        let (wanted, bias) = selector.wanted();
        let purpose = Purpose::Candidate { keeps_source: selector.needs_sources() };
        let (mut places, mut candidates) = (Vec::new(), Vec::new());
        for _ in 0..wanted.saturating_mul(TRIES) {
            let place = self.next_place(drawn, bias);
            let (ending, recipe) = self.run_recorded(Start::Fresh(place), purpose);
            match self.case.offered.take() {
                Some(source) => {
                    places.push(place);
                    candidates.push(Candidate {
                        record: recipe.choices,
                        categories: self.case.reach.frame.clone(),
                        source,
                    });
                }
                // Running it reports a panic, or counts a skip as often as `random()` would.
                None if candidates.is_empty() || ending.fault().is_some() => {
                    return Ok(Some(place));
                }
                None => {}
            }
            if candidates.len() == wanted {
                break;
            }
        }
        match panics::catch(|| selector.choose(candidates)) {
            Ok(chosen) => Ok(chosen?.map(|chosen| places[chosen])),
            Err(Unwound::Panic(panic)) => {
                Err(format!("the distance of `select` panicked: {panic}"))
            }
            Err(Unwound::Skip(_)) => {
                Err("`assume` failed in the distance of `select`, where there is no case to skip"
                    .into())
            }
        }
    }
}
