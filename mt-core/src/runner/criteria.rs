//! What it takes for a relation to count as violated.

use crate::statistics::binomial_tail;

/// The most that `tolerate` raises a false alarm with, which is when the true rate equals it.
pub(crate) const LEVEL: f64 = 0.001;

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Criteria {
    pub min_degree: f64,
    /// The share of cases that may violate the relation.
    pub tolerate: Option<f64>,
    /// How often the function runs on each input, if it is stochastic.
    pub repeat: Option<usize>,
}

impl Criteria {
    pub const STRICT: Self = Self { min_degree: 1.0, tolerate: None, repeat: None };

    pub(super) fn validate(&self) -> Result<(), String> {
        match *self {
            Self { min_degree, .. } if !(min_degree > 0.0 && min_degree <= 1.0) => Err(format!(
                "`min_degree` is {min_degree}; write one above 0 and up to 1, such as 0.9"
            )),
            Self { tolerate: Some(share), .. } if !(0.0..1.0).contains(&share) => Err(format!(
                "`tolerate` is {share}; write a share from 0 and below 1, such as 0.05"
            )),
            Self { repeat: Some(0), .. } => {
                Err("`repeat` is 0; write how often the function is to run, such as 30".into())
            }
            _ => Ok(()),
        }
    }

    /// Whether a failure may well not come again.
    pub(super) fn allows_chance(&self) -> bool {
        self.tolerate.is_some() || self.repeat.is_some()
    }
}

/// Whether so many violations show that the rate is above `share`.
pub(super) fn exceeds(share: f64, violations: u64, cases: u64) -> bool {
    binomial_tail(violations, cases, share) <= LEVEL
}
