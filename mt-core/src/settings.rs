//! What a run is told by its caller, its attribute and the environment.

use std::fmt;
use std::time::Duration;

/// The budget and seed of a run that returns its [`Outcome`](crate::Outcome) as a value.
///
/// ```
/// # use mt_core::prelude::*;
/// let check = Check::new(any(), reverse(), |xs: Vec<u8>| xs.len(), equal());
/// let outcome = check.run_with(Settings::new().cases(50).seed(7));
/// assert_eq!((outcome.cases(), outcome.seed()), (50, 7));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Settings {
    pub(crate) cases: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) shrink_time: Option<Duration>,
    pub(crate) seed: Option<u64>,
    pub(crate) replay: Option<String>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) shard: Option<Shard>,
    pub(crate) select: Option<Method>,
}

/// A way to choose sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Method {
    #[default]
    Random,
    Uniform,
    MaxMin,
    MaxSum,
    Adaptive,
}

impl Method {
    /// As in `MT_SELECT`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Uniform => "uniform",
            Self::MaxMin => "max_min",
            Self::MaxSum => "max_sum",
            Self::Adaptive => "adaptive",
        }
    }
}

/// One of `count` disjoint streams of a seed, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

/// As in `MT_SHARD`.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl Settings {
    /// Settings that leave everything at its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the budget of generated cases. The default is 1000, or fewer for a slow function.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Sets a budget in time. With [`cases`](Self::cases), the run ends at whichever comes first.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// # use std::time::Duration;
    /// let check = Check::new(any(), reverse(), |xs: Vec<u8>| xs.len(), equal());
    /// let outcome = check.run_with(Settings::new().time(Duration::from_millis(10)));
    /// assert_eq!(outcome.verdict(), Verdict::Held);
    /// ```
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Sets the seed. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Runs only the case that a token from [`Outcome::replay`](crate::Outcome::replay) stands for.
    pub fn replay(self, token: impl Into<String>) -> Self {
        Self { replay: Some(token.into()), ..self }
    }

    /// These settings, with `fallback` for what they leave open.
    pub(crate) fn or(self, fallback: Self) -> Self {
        Self {
            cases: self.cases.or(fallback.cases),
            time: self.time.or(fallback.time),
            shrink_time: self.shrink_time.or(fallback.shrink_time),
            seed: self.seed.or(fallback.seed),
            replay: self.replay.or(fallback.replay),
            timeout: self.timeout.or(fallback.timeout),
            shard: self.shard.or(fallback.shard),
            select: self.select.or(fallback.select),
        }
    }
}
