//! Which cases a run is to try.

use std::time::{Duration, Instant};

use crate::choices::Stream;
use crate::execute::{Fault, Kind, Survey};
use crate::settings::{Method, Settings};
use crate::shrink::ShrinkLimit;
use crate::source::{SavedCase, Token};

const DEFAULT_CASES: u64 = 1000;
const DEFAULT_TIME: Duration = Duration::from_secs(5);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const DEFAULT_SHRINKING: (u64, Duration) = (50_000, Duration::from_secs(10));

#[derive(Clone)]
pub(crate) struct Plan {
    pub seed: u64,
    pub stream: Stream,
    pub is_first_shard: bool,
    /// The budget of generated cases.
    pub cases: u64,
    pub time: Option<TimeLimit>,
    pub clock: fn() -> Instant,
    /// `None` to leave a failure as it was found.
    pub shrinking: Option<(u64, Duration)>,
    pub survey: Option<Survey>,
    pub timeout: Duration,
    /// Overrides the relation's own way to choose sources.
    pub select: Option<Method>,
    /// The one case to run in place of all others.
    pub replay: Option<Token>,
    pub saved: Vec<SavedCase>,
    /// Under a rate, so many of the violating cases are kept.
    pub violations: usize,
    pub guidance: Guidance,
    /// The names of the kinds of failure that earlier turns of a campaign have reported.
    pub known: Vec<String>,
    #[cfg(mt_fuzz)]
    pub corpus: Option<std::sync::Arc<dyn crate::source::Corpus>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guidance {
    Off,
    /// Plain and guided cases share the time.
    Shared,
    /// All but the first cases are guided, whatever the clock says.
    Repeatable,
}

/// How long a run may take before it stops short of its cases.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TimeLimit {
    /// Nobody set a budget, so the user is to hear of it.
    Default(Duration),
    /// One turn of a campaign.
    Turn(Duration),
    /// The user's own, which a slow function overruns by as little as it can.
    Asked(Duration),
}

impl Plan {
    /// In a report, and in a result file.
    pub const VIOLATIONS_SHOWN: usize = 5;
    pub const VIOLATIONS_STORED: usize = 1000;

    pub fn new(settings: &Settings) -> Self {
        let seed = settings.seed.unwrap_or(0);
        let (index, count) = settings.shard.map_or((0, 1), |shard| (shard.index, shard.count));
        let (cases, time) = match (settings.cases, settings.time) {
            (None, None) => (DEFAULT_CASES, Some(TimeLimit::Default(DEFAULT_TIME))),
            (cases, time) => (cases.unwrap_or(u64::MAX), time.map(TimeLimit::Asked)),
        };
        Self {
            seed,
            stream: Stream::new(seed, index, count),
            is_first_shard: index == 0,
            cases,
            time,
            clock: Instant::now,
            shrinking: match settings.shrink_time {
                Some(time) => (!time.is_zero()).then_some((u64::MAX, time)),
                None => Some(DEFAULT_SHRINKING),
            },
            survey: None,
            timeout: settings.timeout.unwrap_or(DEFAULT_TIMEOUT),
            select: settings.select,
            replay: None,
            saved: Vec::new(),
            violations: Self::VIOLATIONS_SHOWN,
            guidance: if settings.time.is_some() { Guidance::Shared } else { Guidance::Off },
            known: Vec::new(),
            #[cfg(mt_fuzz)]
            corpus: None,
        }
    }

    /// All that decides which values a case draws.
    pub fn drawing(&self) -> (Stream, Option<Method>) {
        (self.stream, self.select)
    }

    pub fn knows(&self, fault: &Fault) -> bool {
        cfg!(mt_fuzz) && !self.known.is_empty() && self.known.contains(&fault.kind().name())
    }

    /// Whether an earlier turn has hung or crashed, as a saved or listed case would again.
    pub fn knows_a_stall(&self) -> bool {
        self.knows_a(Kind::HANG) || self.knows_a(Kind::CRASH)
    }

    pub fn knows_a(&self, start: &str) -> bool {
        cfg!(mt_fuzz) && self.known.iter().any(|name| name.starts_with(start))
    }

    /// How many cases may go to covering a small domain. Shards must not all do so.
    pub(super) fn room_to_cover(&self) -> u64 {
        match self.cases {
            _ if !self.is_first_shard => 0,
            u64::MAX => DEFAULT_CASES,
            cases => cases,
        }
    }

    pub(super) fn shrink_limit(&self) -> Option<ShrinkLimit> {
        self.shrinking.map(|(calls, time)| ShrinkLimit { calls, time, clock: self.clock })
    }
}
