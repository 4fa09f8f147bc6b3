//! The cases that a selection chooses among candidates.

use super::CaseSource;
use crate::choices::{Bias, StreamPosition};
use crate::execute::{Execution, Executor, Offer, Purpose, Request, Start, Status};
use crate::panics::{self, Unwound};
use crate::select::{Candidate, Selector};
use crate::warning::Warning;

/// A turn draws at most this many times the candidates that it wants, when `assume` turns some down.
const TRIES: usize = 4;

/// After this many skips in a row, a selection gives way. Its sources are large and far apart, and
/// `assume` or an overflow may rule out nearly all of those, though not the usual ones.
const MAX_SKIPS: usize = 64;

pub(crate) struct Adaptive {
    selector: Selector,
    /// The number of the next candidate in the stream.
    number: u64,
    skips: usize,
    has_given_way: bool,
    /// A fault of the user's distance.
    error: Option<String>,
}

impl Adaptive {
    /// `None` if sources are to be taken as they come.
    pub fn new(executor: &Executor<'_>) -> Option<Self> {
        let subject = &executor.subject;
        let selector = Selector::new(&subject.strategy, !subject.categories.is_empty())?;
        let number = subject.listed as u64;
        subject.generates.then_some(Self {
            selector,
            number,
            skips: 0,
            has_given_way: false,
            error: None,
        })
    }

    fn draw(&mut self, bias: Bias) -> StreamPosition {
        self.number += 1;
        StreamPosition::apart(self.number - 1, bias)
    }

    /// `None` if the selector passes this turn.
    fn choose(&mut self, executor: &mut Executor<'_>) -> Result<Option<StreamPosition>, String> {
        let (wanted, bias) = self.selector.wanted();
        let purpose = Purpose::Candidate { keeps_source: self.selector.needs_sources() };
        let (mut positions, mut candidates) = (Vec::new(), Vec::new());
        for _ in 0..wanted.saturating_mul(TRIES) {
            let position = self.draw(bias);
            let Execution { status, evidence, .. } = executor.run(Start::At(position), purpose);
            match (status, evidence.and_then(|evidence| evidence.recipe)) {
                (Status::Offered(offer), Some(recipe)) => {
                    let Offer { categories, source } = *offer;
                    positions.push(position);
                    candidates.push(Candidate { record: recipe.choices, categories, source });
                }
                (Status::Skipped(_), _) if !candidates.is_empty() => {}
                // Running it reports a panic, or counts a skip as often as `random()` would.
                _ => return Ok(Some(position)),
            }
            if candidates.len() == wanted {
                break;
            }
        }
        match panics::catch(|| self.selector.choose(candidates)) {
            Ok(chosen) => Ok(chosen?.map(|chosen| positions[chosen])),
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

impl CaseSource for Adaptive {
    fn next(&mut self, executor: &mut Executor<'_>, _: u64) -> Option<Request> {
        let mut chosen = self.has_given_way.then(|| self.draw(Bias::Usual));
        while chosen.is_none() {
            chosen = self.choose(executor).map_err(|error| self.error = Some(error)).ok()?;
        }
        Some(Request { start: Start::At(chosen?), purpose: Purpose::Search })
    }

    fn hear(&mut self, execution: &Execution) {
        self.skips = if let Status::Skipped(_) = execution.status { self.skips + 1 } else { 0 };
        self.has_given_way |= self.skips >= MAX_SKIPS;
    }

    fn finish(&mut self, _: &mut Executor<'_>) -> Result<Vec<Warning>, String> {
        match self.error.take() {
            Some(error) => Err(error),
            None if self.has_given_way => Ok(vec![Warning::SelectionGaveWay]),
            None => Ok(Vec::new()),
        }
    }
}
