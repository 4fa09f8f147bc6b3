//! Fresh lengths and characters.

use super::{Sampler, Style};
use crate::choices::bits::scale;
use crate::choices::chars;
use crate::choices::choice::Lengths;

/// Characters that text handling often gets wrong.
const AWKWARD: [char; 32] = [
    ' ',
    '\n',
    '\t',
    '\r',
    '\0',
    '"',
    '\'',
    '\\',
    'é',
    'É',
    'ß',
    'İ',
    'ı',
    'Σ',
    'ς',
    'ǅ',
    'ﬁ',
    'я',
    'א',
    '٣',
    '中',
    '한',
    '😀',
    '\u{7f}',
    '\u{a0}',
    '\u{301}',
    '\u{200d}',
    '\u{2028}',
    '\u{3000}',
    '\u{feff}',
    '\u{fffd}',
    char::MAX,
];

/// A range of so many lengths is meant as no bound at all, and its longest would fill the memory.
const BOUNDLESS: usize = 1 << 30;

const SPACE: u32 = chars::position(' ');

impl Sampler {
    /// A length. `typical` caps it where the bounds do not.
    #[inline]
    pub fn length(&mut self, lengths: Lengths, typical: usize) -> usize {
        let word = self.bits.word();
        let is_boundless = lengths.max - lengths.min >= BOUNDLESS;
        let span = if is_boundless { typical } else { lengths.max - lengths.min } as u64;
        let shares: [u64; 8] = if is_boundless {
            [3, 4, 8, 8, 8, 16, span / 3, span]
        } else {
            [2, 4, 8, 16, span, span, span, span]
        };
        let share = shares[(word & 7) as usize];
        let reach = if share < span { share } else { span };
        let longest = word & 0b111_100 == 0b111_100;
        let len = lengths.min + if longest { reach } else { scale(word, reach + 1) } as usize;
        match self.style {
            Style::Uniform if self.is_uniform => lengths.min + scale(word, span + 1) as usize,
            Style::Literal => self.literal_length(lengths, len),
            _ => len,
        }
    }

    /// A position in an alphabet of `size` letters. Half of all cases use only a few of them.
    #[inline]
    pub fn letter(&mut self, size: usize) -> usize {
        let size = size as u64;
        let few = 2 + (self.case_bits >> 8 & 3);
        if self.case_bits >> 10 & 1 == 0 || few >= size || self.is_uniform {
            return self.bits.below(size) as usize;
        }
        // Each of the few letters reads its own byte of `case_bits`.
        let byte = 8 * self.bits.below(few);
        scale(self.case_bits << byte, size) as usize
    }

    /// Like [`char`](Self::char), for the place `at` in a text of `len` characters.
    ///
    /// Five cases in eight cut their texts into words. Most texts are short, and spaces that fell
    /// anywhere would seldom leave two words, so these keep clear of the ends and one comes early.
    pub fn char_in_text(&mut self, at: usize, len: usize) -> u32 {
        let drawn = self.char();
        if self.case_bits >> 14 & 7 >= 5 || at == 0 || at + 1 == len {
            return drawn;
        }
        let first = (1 + (self.case_bits >> 17 & 3) as usize).min(len - 2);
        let is_later = at > first && self.case_bits.rotate_right(3 * (at % 64) as u32) & 7 == 0;
        if at == first || is_later { SPACE } else { drawn }
    }

    /// A position in the order of [`chars`].
    pub fn char(&mut self) -> u32 {
        let word = self.bits.word();
        let rare = word & 7 == 0;
        let among = |count: u32| scale(word, count.into()) as u32;
        let awkward =
            |word: u64| chars::position(AWKWARD[scale(word, AWKWARD.len() as u64) as usize]);
        match self.case_bits >> 11 & 7 {
            0..=2 => among(2 + (self.case_bits >> 8 & 3) as u32),
            3 if rare || word & 31 == 1 => SPACE,
            3 => among(chars::LETTERS),
            4 => self.letter(chars::PRINTABLE as usize) as u32,
            5 if rare => awkward(word),
            5 => among(chars::PRINTABLE),
            6 if word & 1 == 0 => awkward(self.case_bits << (8 * among(3))),
            6 => among(2),
            _ if rare => among(chars::LAST + 1),
            _ if word & 1 == 0 => among(0x600),
            _ => awkward(word),
        }
    }
}
