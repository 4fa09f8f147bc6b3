//! Fresh integers.

use std::hint::select_unpredictable as select;

use super::{Sampler, Style};
use crate::choices::bits::scale;

/// In the mixed style, each integer after this many is followed by [`GAP`] plain ones. A long list
/// holds enough surprises even so, and plain values are quicker to make.
const DENSE: usize = 8;
const GAP: u64 = 7;

static STEPS: [i8; 8] = [-1, 1, -1, 1, -2, 2, -3, 4];

impl Sampler {
    #[inline(always)]
    pub fn integer(&mut self, min: i128, max: i128) -> i128 {
        let span = max.wrapping_sub(min) as u128;
        if span > u64::MAX as u128 {
            return self.wide(min, max);
        }
        let origin = if min > 0 {
            min
        } else if max < 0 {
            max
        } else {
            0
        };
        min + self.offset(min as u64, span as u64, origin as u64) as i128
    }

    /// The next `len` values of [`integer`](Self::integer), made faster where they are independent.
    #[inline]
    pub fn integers<T>(
        &mut self,
        min: i128,
        max: i128,
        len: usize,
        narrow: impl Fn(i128) -> T,
    ) -> Vec<T> {
        let span = max.wrapping_sub(min) as u128;
        let origin = 0.clamp(min, max);
        let (low, count) = match self.style {
            _ if span > u64::MAX as u128 => (0, 0),
            Style::Uniform => (min, span + 1),
            Style::Small => {
                let radius = self.radius() as i128;
                let low = if origin == min { min } else { origin.saturating_sub(radius) };
                let high = origin.saturating_add(radius);
                (low, if min <= low && high < max { (high - low) as u128 + 1 } else { 0 })
            }
            _ => (0, 0),
        };
        if count == 0 {
            return (0..len).map(|_| narrow(self.integer(min, max))).collect();
        }
        // A local copy stays in registers.
        let mut bits = self.bits.clone();
        let values =
            (0..len).map(|_| narrow(low + ((bits.word() as u128 * count) >> 64) as i128)).collect();
        self.bits = bits;
        values
    }

    /// The distance from `min` of a value within `span` of it. Values are taken modulo 2^64, so one
    /// piece of arithmetic serves signed and unsigned types.
    #[inline(always)]
    fn offset(&mut self, min: u64, span: u64, origin: u64) -> u64 {
        let word = self.bits.word();
        let uniform = ((word as u128 * (span as u128 + 1)) >> 64) as u64;
        // Tested one by one, because the jump table of a `match` is slower.
        if self.plain > 0 {
            self.plain -= 1;
            return uniform;
        }
        let proposal = if let Style::Small = self.style {
            near(origin, self.radius(), word, min)
        } else {
            self.related(word, min, span, origin, uniform)
        };
        let offset = proposal.wrapping_sub(min);
        if offset <= span { offset } else { uniform }
    }

    /// A value that may depend on earlier ones, and that later ones may depend on.
    #[inline]
    fn related(&mut self, word: u64, min: u64, span: u64, origin: u64, uniform: u64) -> u64 {
        let proposal = match self.style {
            Style::Ordered => self.next_in_order(word, min, span, uniform),
            Style::Literal => self.literal_or_mixed(word, min, span, origin, uniform),
            _ => self.mixed(word, min, span, origin, min.wrapping_add(uniform)),
        };
        let value =
            if proposal.wrapping_sub(min) <= span { proposal } else { min.wrapping_add(uniform) };
        self.integers.push(value);
        self.mixed += 1;
        if matches!(self.style, Style::Mixed) && self.mixed > DENSE {
            self.plain = GAP;
        }
        value
    }

    #[cold]
    fn literal_or_mixed(
        &mut self,
        word: u64,
        min: u64,
        span: u64,
        origin: u64,
        uniform: u64,
    ) -> u64 {
        match self.literal_integer((min, span) == (0, 255)) {
            Some(literal) if (literal as u64).wrapping_sub(min) <= span => literal as u64,
            _ => self.mixed(word, min, span, origin, min.wrapping_add(uniform)),
        }
    }

    #[inline]
    fn mixed(&mut self, word: u64, min: u64, span: u64, origin: u64, uniform: u64) -> u64 {
        let extra = self.bits.word();
        let earlier = self.integers.any(extra, origin);
        let power = 1u64 << scale(extra, 64 - (span | 1).leading_zeros() as u64);
        let (coin, other_coin) = (word & 8 == 0, word & 16 == 0);
        let signed = |size: u64| {
            origin.wrapping_add(select(coin | (min == origin), size, size.wrapping_neg()))
        };
        let nudge = select(other_coin, 0, word >> 5 & 3);
        // All are computed and one is indexed, because a random branch costs more.
        [
            uniform,
            near(origin, self.radius(), word, min),
            signed(power | (extra & (power - 1))),
            signed(power - other_coin as u64),
            min.wrapping_add(select(coin, nudge, span.wrapping_sub(nudge))),
            earlier,
            earlier.wrapping_add(STEPS[(word >> 3 & 7) as usize] as u64),
            select(coin, uniform, near(origin, 1, word, min)),
        ][(word & 7) as usize]
    }

    #[inline]
    fn next_in_order(&self, word: u64, min: u64, span: u64, uniform: u64) -> u64 {
        let last = self.integers.last().wrapping_sub(min);
        let step = scale(word, self.radius() + 1);
        min.wrapping_add(match self.integers.count == 0 || last > span {
            true => uniform,
            false if self.falling() => last.saturating_sub(step),
            false => last.saturating_add(step).min(span),
        })
    }

    /// For a range of more than 2^64 values: any of them, or one in a window at zero, at an end, or
    /// around a number of any length.
    #[cold]
    fn wide(&mut self, min: i128, max: i128) -> i128 {
        const HALF: i128 = i64::MAX as i128;
        if let Some(literal) = self.literal_integer(false).filter(|n| (min..=max).contains(n)) {
            return literal;
        }
        let centre = match (self.style, self.bits.below(8)) {
            (Style::Uniform, _) | (Style::Mixed, 0..2) => {
                let bits = u128::from(self.bits.word()) << 64 | u128::from(self.bits.word());
                let count = (max.wrapping_sub(min) as u128).checked_add(1);
                return min.wrapping_add(count.map_or(bits, |count| bits % count) as i128);
            }
            (Style::Mixed, 2) => min,
            (Style::Mixed, 3) => max,
            (Style::Mixed, 4..6) => {
                let size = i128::from(self.bits.word() as i64) << self.bits.below(64);
                (if min < 0 { size } else { size.saturating_abs() }).clamp(min, max)
            }
            _ => 0.clamp(min, max),
        };
        self.integer(centre.saturating_sub(HALF).max(min), centre.saturating_add(HALF).min(max))
    }
}

/// A value within `radius` of `origin`, and not below it if it is the least one allowed.
#[inline(always)]
fn near(origin: u64, radius: u64, word: u64, min: u64) -> u64 {
    let below = if origin == min { 0 } else { radius };
    origin.wrapping_add(scale(word, below + radius + 1)).wrapping_sub(below)
}

#[cfg(test)]
mod tests {
    use crate::choices::{Rng, Stream};

    /// A case is found with the one and shrunk with the other.
    #[test]
    fn integers_made_together_are_those_made_one_by_one() {
        let (mut together, mut singly) = (Rng::new(), Rng::new());
        for number in 0..2000 {
            let (min, max) =
                [(-4, 7), (0, 255), (-99, -3), (i64::MIN.into(), i64::MAX.into()), (i128::MIN, 9)]
                    [number as usize % 5];
            together.start(&Stream::new(1, 0, 1), number);
            singly.start(&Stream::new(1, 0, 1), number);
            let expected: Vec<i128> = (0..20).map(|_| singly.sampler.integer(min, max)).collect();
            assert_eq!(together.sampler.integers(min, max, 20, |value| value), expected);
        }
    }
}
