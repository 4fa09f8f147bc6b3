//! How often, and how many at a time, the calls of a relation are made.

/// The keys of these names.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Calling {
    pub retry: usize,
    pub batch: usize,
    pub concurrency: usize,
}

impl Calling {
    pub const PLAIN: Self = Self { retry: 0, batch: 1, concurrency: 1 };

    /// A lane has so many calls of a round, so that a slow one keeps the others waiting for little of it.
    const CALLS_PER_LANE: usize = 4;

    pub(crate) fn validate(&self) -> Result<(), String> {
        match *self {
            Self { batch: 0, .. } => {
                Err("`batch` is 0; write the most items of a call, such as 32".into())
            }
            Self { concurrency: 0, .. } => {
                Err("`concurrency` is 0; write the most calls at a time, such as 8".into())
            }
            _ => Ok(()),
        }
    }

    /// How many cases have their calls made together. A build that measures each call has them apart.
    pub(crate) fn window(&self) -> usize {
        match self.concurrency {
            _ if cfg!(any(mt_fuzz, mt_coverage)) => 1,
            1 => self.batch,
            lanes => lanes.saturating_mul(Self::CALLS_PER_LANE).saturating_mul(self.batch),
        }
    }
}
