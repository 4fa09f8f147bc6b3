//! Which cases a run is to try.

use std::time::Duration;

use super::coverage::Survey;
use crate::choices::{Recipe, Stream};
use crate::settings::{Method, Settings};

const DEFAULT_CASES: u64 = 1000;
const DEFAULT_PATIENCE: Duration = Duration::from_secs(5);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) struct Plan {
    pub seed: u64,
    pub stream: Stream,
    /// The budget of generated cases.
    pub cases: u64,
    pub patience: Option<Patience>,
    pub shrinks: bool,
    pub survey: Option<Survey>,
    pub timeout: Duration,
    /// Overrides the relation's own way to choose sources.
    pub select: Option<Method>,
    /// The one case to run in place of all others.
    pub replay: Option<Recipe>,
    pub saved: Vec<Saved>,
}

/// How long a run may take before it stops short of its budget.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Patience {
    /// Nobody set a budget, so the user is to hear of it.
    Default(Duration),
    Asked(Duration),
}

/// A case from an earlier run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Saved {
    /// Its file, as the user knows it.
    pub name: String,
    pub recipe: Recipe,
    /// How its source printed then.
    pub source: String,
}

impl Plan {
    pub fn new(settings: &Settings) -> Self {
        let seed = settings.seed.unwrap_or(0);
        let (index, count) = settings.shard.map_or((0, 1), |shard| (shard.index, shard.count));
        Self {
            seed,
            stream: Stream::new(seed, index, count),
            cases: settings.cases.unwrap_or(DEFAULT_CASES),
            patience: settings.cases.is_none().then_some(Patience::Default(DEFAULT_PATIENCE)),
            shrinks: true,
            survey: None,
            timeout: settings.timeout.unwrap_or(DEFAULT_TIMEOUT),
            select: settings.select,
            replay: None,
            saved: Vec::new(),
        }
    }
}
