//! Fresh floats.

use super::{Sampler, Style};
use crate::choices::bits::scale;
use crate::choices::float::FloatDomain;

/// A domain wider than this also gets values of every exponent, and the special ones.
const VAST: f64 = 1e30;

static GRAINS: [f64; 4] = [1.0, 1.0, 0.5, 0.25];

/// Near-equal values stay far enough apart to survive rounding in a shift or a scaling.
static GAPS: [[f64; 4]; 2] = [[1e-3, -1e-6, 1e-9, -1e-9], [1e-2, -1e-2, 1e-3, -1e-3]];

impl Sampler {
    /// A value near enough to `domain` for [`FloatDomain::admit`] to do the rest.
    #[inline(always)]
    pub fn float(&mut self, domain: &FloatDomain) -> f64 {
        let FloatDomain { min, max, .. } = *domain;
        let word = self.bits.word();
        let fraction = (word >> 11) as i64 as f64 * (1.0 / (1u64 << 53) as f64);
        let uniform = if max - min < VAST {
            min + (max - min) * fraction
        } else {
            vast_uniform(domain, fraction)
        };
        let proposal = match self.style {
            Style::Uniform => uniform,
            Style::Small => self.small(word, domain, GRAINS[(self.case_bits >> 6 & 3) as usize]),
            Style::Ordered if self.floats.count == 0 => uniform,
            Style::Ordered => {
                let end = if self.falling() { min.max(f64::MIN) } else { max.min(f64::MAX) };
                self.floats.last() * (1.0 - fraction / 8.0) + end * (fraction / 8.0)
            }
            Style::Literal => self.literal_float(domain).unwrap_or(uniform),
            Style::Mixed if max - min > VAST && word & 1 << 10 == 0 => {
                extreme(self.bits.word(), domain)
            }
            Style::Mixed => self.mixed_float(word, domain, uniform),
        };
        // The cold call keeps this a branch, so that the value need not wait for the comparison.
        let value = if proposal > min && proposal < max {
            proposal
        } else {
            at_edge(proposal, domain, uniform)
        };
        self.floats.push(value);
        value
    }

    /// A few steps of `grain` from the value nearest zero.
    #[inline(always)]
    fn small(&self, word: u64, domain: &FloatDomain, grain: f64) -> f64 {
        let origin = if domain.min > 0.0 {
            domain.min
        } else if domain.max < 0.0 {
            domain.max
        } else {
            0.0
        };
        let below = if domain.min < 0.0 { self.radius() } else { 0 };
        origin + grain * (scale(word, below + self.radius() + 1) as i64 - below as i64) as f64
    }

    #[inline(always)]
    fn mixed_float(&self, word: u64, domain: &FloatDomain, uniform: f64) -> f64 {
        let (kind, variant) = (word & 7, (word >> 3 & 3) as usize);
        match kind {
            0 => self.small(word, domain, 1.0),
            1 => uniform as i64 as f64,
            2 => (uniform * 100.0) as i64 as f64 / 100.0,
            3 => uniform / (1 << (word >> 3 & 15)) as f64,
            4 => [0.0, -0.0, domain.min, domain.max][variant],
            5 => self.floats.any(word, uniform) * [-1.0, 1.0, 1.0, 1.0][variant],
            6 => {
                let earlier = self.floats.any(word, uniform);
                earlier + GAPS[domain.single as usize][variant] * (1.0 + earlier.abs())
            }
            _ => uniform,
        }
    }
}

#[cold]
#[inline(never)]
fn at_edge(proposal: f64, domain: &FloatDomain, uniform: f64) -> f64 {
    if proposal < domain.min || proposal > domain.max { uniform } else { proposal }
}

/// Weighting the two ends cannot overflow, as their difference could.
#[cold]
fn vast_uniform(domain: &FloatDomain, fraction: f64) -> f64 {
    let largest = if domain.single { f32::MAX.into() } else { f64::MAX };
    domain.min.max(-largest) * (1.0 - fraction) + domain.max.min(largest) * fraction
}

/// A special value, or any bit pattern.
#[cold]
fn extreme(word: u64, domain: &FloatDomain) -> f64 {
    let (any, [max, tiny, epsilon, least]) = if domain.single {
        let limits = [f32::MAX, f32::MIN_POSITIVE, f32::EPSILON, f32::from_bits(1)];
        (f32::from_bits((word >> 32) as u32).into(), limits.map(f64::from))
    } else {
        (f64::from_bits(word), [f64::MAX, f64::MIN_POSITIVE, f64::EPSILON, f64::from_bits(1)])
    };
    let power = 2f64.powi([7, 8, 15, 16, 24, 31, 32, 53, 63, 64][scale(word, 10) as usize]);
    let specials = [f64::NAN, f64::INFINITY, max, tiny, epsilon, least, power, power];
    let special = specials[(word >> 3 & 7) as usize];
    match word >> 1 & 3 {
        0 => special,
        1 => -special,
        _ => any,
    }
}
