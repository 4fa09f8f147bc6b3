//! Graded verdicts.

use std::fmt;
use std::ops::Not;

use crate::panics::misuse;

/// How well a relation holds, from 0 (not at all) to 1 (fully).
///
/// A relation that returns a degree is violated below `min_degree`, and its report gives the least
/// and the mean degree. The membership functions turn a distance into a degree, and `and`, `or` and
/// `!` are the minimum, the maximum and the complement, as in Zadeh's fuzzy logic.
///
/// ```
/// use mt_core::Degree;
///
/// let same_angle = Degree::linear(3.0, 2.0, 6.0);
/// let same_speed = Degree::gaussian(0.0, 1.0);
/// assert_eq!(same_angle.and(same_speed).value(), 0.75);
/// assert_eq!((!same_angle).or(false.into()).value(), 0.25);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[must_use]
pub struct Degree(f64);

impl Degree {
    /// The degree `value`, held within 0 to 1. NaN gives 0, so it fails, and its complement passes.
    pub fn new(value: f64) -> Self {
        Self(if value > 0.0 { value.min(1.0) } else { 0.0 })
    }

    /// 1 up to a distance of `full`, falling in a straight line to 0 at `zero`.
    ///
    /// # Panics
    ///
    /// Unless `0 <= full < zero`, both finite.
    #[track_caller]
    pub fn linear(distance: f64, full: f64, zero: f64) -> Self {
        if !(0.0 <= full && full < zero && zero.is_finite()) {
            misuse(format!("`Degree::linear` needs 0 <= full < zero, but has {full} and {zero}"));
        }
        Self::new((zero - distance.abs()) / (zero - full))
    }

    /// A bell curve: 1 at distance 0, and 0.61 at `width`.
    ///
    /// # Panics
    ///
    /// Unless `width` is finite and above 0.
    #[track_caller]
    pub fn gaussian(distance: f64, width: f64) -> Self {
        if !(width > 0.0 && width.is_finite()) {
            misuse(format!("`Degree::gaussian` needs a width above 0, but has {width}"));
        }
        Self::new((-0.5 * (distance / width).powi(2)).exp())
    }

    /// The lesser of the two degrees.
    pub fn and(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// The greater of the two degrees.
    pub fn or(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The degree as a number.
    pub fn value(self) -> f64 {
        self.0
    }
}

impl Not for Degree {
    type Output = Self;

    fn not(self) -> Self {
        Self(1.0 - self.0)
    }
}

impl From<bool> for Degree {
    fn from(holds: bool) -> Self {
        Self(holds.into())
    }
}

impl fmt::Display for Degree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
