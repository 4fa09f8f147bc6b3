//! Where the cases of a search come from.

mod adaptive;
mod ahead;
mod exhaustive;
mod guided;
mod stored;
mod stream;

pub(crate) use adaptive::Adaptive;
pub(crate) use ahead::Ahead;
pub(crate) use exhaustive::Exhaustive;
pub(crate) use guided::Guided;
#[cfg(mt_fuzz)]
pub(crate) use guided::{Corpus, Persistent};
pub(crate) use stored::{Replay, SavedCase, SavedCases, Token};
pub(crate) use stream::InOrder;

use crate::execute::{Execution, Executor, Request};
use crate::warning::Warning;

pub(crate) trait CaseSource {
    /// The next case, or at `most` so many, with what is to be recorded. To choose one, a source
    /// may have the executor make inputs.
    fn next(&mut self, executor: &mut Executor<'_>, most: u64) -> Option<Request>;

    /// Hears how that case went.
    fn hear(&mut self, _execution: &Execution) {}

    /// That case has failed. An error says that this comes of how the source had it run.
    fn vouch(&mut self, _: &mut Executor<'_>) -> Result<(), String> {
        Ok(())
    }

    /// Whether the calls of its next case are made, so that it is to run whatever the budget says.
    fn has_cases_under_way(&self) -> bool {
        false
    }

    /// Where that case came from.
    fn origin(&self) -> Origin {
        Origin::Search
    }

    /// What it has to say once the search is done with it. An error is a fault in the test.
    fn finish(&mut self, _: &mut Executor<'_>) -> Result<Vec<Warning>, String> {
        Ok(Vec::new())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Search,
    /// With the name of its file.
    Saved(String),
    Replay,
}
