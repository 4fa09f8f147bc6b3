//! Fresh values from among the literals of the function under test.
//!
//! They take turns, so that a run meets each of them even if there are many.

use super::{Sampler, Style};
use crate::choices::bits::scale;
use crate::choices::choice::Lengths;
use crate::choices::float::FloatDomain;

/// No collection is made longer than this for a literal's sake.
const LONGEST: usize = 300;

/// A float below this part of its domain is a tolerance, and would be lost in rounding as an input.
const NEGLIGIBLE: f64 = 1e-9;

/// The numbers and texts that stand in the body of a function.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Literals {
    pub integers: &'static [i128],
    pub floats: &'static [f64],
    /// Strings, byte strings and characters.
    pub texts: &'static [&'static [u8]],
}

impl Literals {
    pub const NONE: Self = Self { integers: &[], floats: &[], texts: &[] };

    pub(super) fn is_empty(&self) -> bool {
        self.integers.len() + self.floats.len() + self.texts.len() == 0
    }
}

impl Sampler {
    /// The position of one of `count` literals, unless this draw is to do without. In every other
    /// round it is nearly always the one whose turn it is.
    fn literal(&mut self, count: usize) -> Option<usize> {
        if count == 0 || !matches!(self.style, Style::Literal) {
            return None;
        }
        let (word, turn, count) = (self.bits.word(), self.turn(), count as u64);
        let is_insistent = (turn / count).is_multiple_of(2);
        Some(match word & 7 {
            0..=6 if is_insistent => turn % count,
            0..=2 => turn % count,
            3..=4 => scale(word, count),
            _ => return None,
        } as usize)
    }

    /// A literal or its neighbour, or the next byte of a text that is being spelt.
    pub(super) fn literal_integer(&mut self, is_byte: bool) -> Option<i128> {
        if is_byte && let Some(&byte) = self.spelling.split_off_first() {
            return Some(byte.into());
        }
        let literal = self.literals.integers[self.literal(self.literals.integers.len())?];
        let is_near =
            self.case_bits >> 24 & 3 == 0 && self.turn() >= self.literals.integers.len() as u64;
        Some(literal.saturating_add(if is_near { self.bits.below(3) as i128 - 1 } else { 0 }))
    }

    #[cold]
    pub(super) fn literal_float(&mut self, domain: &FloatDomain) -> Option<f64> {
        let Literals { floats, integers, .. } = self.literals;
        let index = self.literal(floats.len() + integers.len())?;
        let value = if index < floats.len() {
            floats[index]
        } else {
            integers[index - floats.len()] as f64
        };
        (value.abs() >= NEGLIGIBLE * (domain.max - domain.min).min(1.0)).then_some(value)
    }

    pub(super) fn literal_text(&mut self) -> Option<&'static [u8]> {
        Some(self.literals.texts[self.literal(self.literals.texts.len())?])
    }

    /// The length of a list that spells a text, perhaps with more behind it, or else a literal number.
    #[cold]
    pub(super) fn literal_length(&mut self, lengths: Lengths, usual: usize) -> usize {
        let len = match self.bits.below(8) {
            kind @ 0..=4 if !self.literals.texts.is_empty() => self.literal_text().map(|text| {
                self.spelling = text;
                text.len() + if kind < 3 { 0 } else { usual }
            }),
            5..=7 => self.literal_integer(false).and_then(|len| usize::try_from(len).ok()),
            _ => None,
        };
        len.filter(|&len| lengths.min <= len && len <= lengths.max.min(LONGEST)).unwrap_or(usual)
    }

    /// The next character of a text that is being spelt, or any character of a literal.
    #[inline(always)]
    pub fn literal_char(&mut self) -> Option<char> {
        if let Style::Literal = self.style { self.next_literal_char() } else { None }
    }

    fn next_literal_char(&mut self) -> Option<char> {
        if self.spelling.is_empty() {
            self.spelling = self.literal_text()?;
        }
        let next = String::from_utf8_lossy(self.spelling).chars().next()?;
        self.spelling = self.spelling.get(next.len_utf8()..).unwrap_or_default();
        Some(next)
    }
}
