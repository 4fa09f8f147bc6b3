//! The least and the greatest value that a term can have.

use num_bigint::BigInt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interval {
    pub min: BigInt,
    pub max: BigInt,
}

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Width {
    pub bits: u32,
    pub is_signed: bool,
}

impl Width {
    pub const fn signed(bits: u32) -> Self {
        Self { bits, is_signed: true }
    }

    pub const fn unsigned(bits: u32) -> Self {
        Self { bits, is_signed: false }
    }

    /// Whether it has all the values of the other.
    pub fn holds(self, other: Self) -> bool {
        match (self.is_signed, other.is_signed) {
            (false, true) => false,
            (true, false) => other.bits < self.bits,
            _ => other.bits <= self.bits,
        }
    }

    pub fn interval(self) -> Interval {
        let count = BigInt::from(1) << self.bits;
        let min = if self.is_signed { -(&count >> 1u8) } else { BigInt::ZERO };
        Interval { max: &min + count - 1, min }
    }
}

impl Interval {
    pub fn new(min: impl Into<BigInt>, max: impl Into<BigInt>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn is_signed(&self) -> bool {
        self.min < BigInt::ZERO
    }

    /// The narrowest type that holds it.
    pub fn width(&self) -> Width {
        Width { bits: self.bits().try_into().unwrap_or(u32::MAX), is_signed: self.is_signed() }
    }

    pub fn bits(&self) -> u64 {
        let magnitude = |end: &BigInt| if *end < BigInt::ZERO { (!end).bits() } else { end.bits() };
        (magnitude(&self.min).max(magnitude(&self.max)) + u64::from(self.is_signed())).max(1)
    }

    pub fn count(&self) -> BigInt {
        &self.max - &self.min + 1
    }

    pub fn contains(&self, value: &BigInt) -> bool {
        self.min <= *value && *value <= self.max
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub fn hull(&self, other: &Self) -> Self {
        Self::new((&self.min).min(&other.min).clone(), (&self.max).max(&other.max).clone())
    }

    pub fn nearest(&self, value: &BigInt) -> BigInt {
        value.clamp(&self.min, &self.max).clone()
    }

    pub fn wrap(&self, value: &BigInt) -> BigInt {
        let count = self.count();
        ((value - &self.min) % &count + &count) % &count + &self.min
    }
}
