//! The least and the greatest value that a term can have.

use num_bigint::BigInt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interval {
    pub min: BigInt,
    pub max: BigInt,
}

impl Interval {
    pub fn new(min: impl Into<BigInt>, max: impl Into<BigInt>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The values of an integer type.
    pub fn of_bits(bits: u64, is_signed: bool) -> Self {
        let count = BigInt::from(1) << bits;
        let min = if is_signed { -(&count >> 1u8) } else { BigInt::ZERO };
        Self { max: &min + count - 1, min }
    }

    pub fn is_signed(&self) -> bool {
        self.min < BigInt::ZERO
    }

    /// The width of the narrowest integer type that holds it.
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
