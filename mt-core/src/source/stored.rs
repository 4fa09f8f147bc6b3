//! The cases of earlier runs: those that were saved, and that of a replay token.
//!
//! Their choices are positions, which mean other values once a generator or a list has changed. So
//! each is held against how it printed when it was stored.

use super::{CaseSource, Origin};
use crate::choices::{Recipe, Supply};
use crate::debug_text::print_alike;
use crate::execute::{Execution, Executor, Purpose, Request, Start, Status, Trace};
use crate::panics::Skip;
use crate::warning::Warning;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedCase {
    /// Its file, as the user knows it.
    pub name: String,
    pub recipe: Recipe,
    /// How its values printed then. A given is `name = value`.
    pub source: String,
    pub givens: Vec<String>,
    pub follow_ups: Vec<String>,
    /// The listed case that this was reduced from, if `input` does not vouch for the reduced one.
    pub listed: Option<Token>,
}

/// What a replay token holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    pub recipe: Recipe,
    /// For a listed source, its [`Trace::source_digest`].
    pub source: Option<String>,
}

pub(crate) struct SavedCases<'a> {
    pending: &'a [SavedCase],
    /// The latest case, and whether it is settled if that is stale.
    latest: Option<(&'a SavedCase, bool)>,
    warnings: Vec<Warning>,
}

pub(crate) struct Replay<'a> {
    token: &'a Token,
    /// `None` until the case has been asked for.
    result: Option<Result<Vec<Warning>, &'static str>>,
}

impl<'a> SavedCases<'a> {
    pub fn new(cases: &'a [SavedCase]) -> Self {
        Self { pending: cases, latest: None, warnings: Vec::new() }
    }
}

impl CaseSource for SavedCases<'_> {
    fn next(&mut self, executor: &mut Executor<'_>, _: u64) -> Option<Request> {
        loop {
            let saved = self.pending.split_off_first()?;
            // What is left of a source may be invalid, and rightly fail once the fault is mended.
            if let Some(recipe) = saved.listed.as_ref().and_then(|token| token.locate(executor)) {
                self.latest = Some((saved, true));
                return Some(Request { start: Start::played(recipe), purpose: Purpose::Stored });
            }
            let is_source = |trace: &Trace| {
                trace.source().is_some_and(|source| print_alike(source.trim(), &saved.source))
            };
            let found = locate(executor, &saved.recipe, &is_source);
            let is_stale =
                !found.as_ref().is_some_and(|(_, inputs)| saved.has_the_draws_of(inputs));
            self.latest = Some((saved, is_stale));
            if is_stale {
                self.warnings.push(Warning::Stale(saved.name.clone()));
            }
            // What a stale case has become is still a valid one.
            let recipe = found.map_or_else(|| saved.recipe.clone(), |(recipe, _)| recipe);
            if executor.can_play(&recipe) {
                return Some(Request { start: Start::played(recipe), purpose: Purpose::Stored });
            }
        }
    }

    fn hear(&mut self, execution: &Execution) {
        if let Some((saved, false)) = self.latest
            && !ran_as_recorded(&saved.recipe, execution)
        {
            self.warnings.push(Warning::Stale(saved.name.clone()));
        }
    }

    fn origin(&self) -> Origin {
        self.latest.map_or(Origin::Search, |(saved, _)| Origin::Saved(saved.name.clone()))
    }

    fn finish(&mut self, _: &mut Executor<'_>) -> Result<Vec<Warning>, String> {
        Ok(std::mem::take(&mut self.warnings))
    }
}

impl SavedCase {
    /// `inputs` leaves out what depends on an output, and so may change when the function is mended.
    fn has_the_draws_of(&self, inputs: &Trace) -> bool {
        let agree = |then: &[String], now: Vec<String>| {
            then.iter().zip(&now).all(|(then, now)| print_alike(then, now.trim()))
        };
        agree(&self.givens, inputs.givens.iter().map(ToString::to_string).collect())
            && agree(&self.follow_ups, inputs.follow_ups())
    }
}

impl Token {
    /// The recipe, unless its listed source is gone.
    fn locate(&self, executor: &mut Executor<'_>) -> Option<Recipe> {
        if self.source.is_none() {
            return Some(self.recipe.clone());
        }
        Some(locate(executor, &self.recipe, &|trace| trace.source_digest() == self.source)?.0)
    }
}

impl<'a> Replay<'a> {
    pub fn new(token: &'a Token) -> Self {
        Self { token, result: None }
    }
}

impl CaseSource for Replay<'_> {
    fn next(&mut self, executor: &mut Executor<'_>, _: u64) -> Option<Request> {
        if self.result.is_some() {
            return None;
        }
        self.result = Some(Err("its source is no longer among the `sources`, or prints otherwise"));
        let recipe = self.token.locate(executor)?;
        self.result = Some(Err("the generators or `assume` have changed"));
        let can_play = executor.can_play(&recipe);
        can_play.then(|| Request { start: Start::played(recipe), purpose: Purpose::Stored })
    }

    fn hear(&mut self, execution: &Execution) {
        if execution.fault().is_some() {
            self.result = Some(Ok(Vec::new()));
        } else if let Some(evidence) = &execution.evidence
            && ran_as_recorded(&self.token.recipe, execution)
        {
            self.result = Some(Ok(vec![Warning::ReplayHeld((**evidence).clone())]));
        }
    }

    fn origin(&self) -> Origin {
        Origin::Replay
    }

    fn finish(&mut self, _: &mut Executor<'_>) -> Result<Vec<Warning>, String> {
        let result = self.result.take().unwrap_or(Ok(Vec::new()));
        result.map_err(|cause| format!("the replay token no longer fits: {cause}"))
    }
}

/// The recipe and its inputs, if it still gives the wanted source. A listed one may have moved.
fn locate(
    executor: &mut Executor<'_>,
    recipe: &Recipe,
    is_wanted: &dyn Fn(&Trace) -> bool,
) -> Option<(Recipe, Trace)> {
    let mut others = 0..if recipe.listed().is_some() { executor.subject.listed } else { 0 };
    let mut recipe = recipe.clone();
    loop {
        if executor.can_play(&recipe) {
            let inputs = executor.inputs(Start::played(recipe.clone())).trace;
            if is_wanted(&inputs) {
                return Some((recipe, inputs));
            }
        }
        recipe.supply = Supply::Listed(others.next()?);
    }
}

/// Whether the case applied, and playback changed no choice. It may have added some: a case that
/// panicked was recorded only up to the panic. And once the panic of a source is mended, the
/// overflow of its transform is all that is left of the case.
fn ran_as_recorded(stored: &Recipe, execution: &Execution) -> bool {
    let applied = match execution.status {
        Status::Skipped(skip) => skip == Skip::Overflow,
        _ => true,
    };
    let played = execution.recipe();
    let (stored, played) =
        (stored.choices.children(), played.map_or(&[][..], |played| played.choices.children()));
    applied
        && stored.len() <= played.len()
        && stored.iter().zip(played).all(|(a, b)| a.fingerprint() == b.fingerprint())
}
