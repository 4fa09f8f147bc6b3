//! The random bits of a run, and how to come back to any case in them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, TryRng};

/// The generator is seeded anew after this many cases. Seeding it for each would cost as much as a
/// cheap case does, and never doing so would make the way back to a late case long.
pub(super) const BLOCK: u64 = 64;

/// The endless series of cases that one seed and one shard stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream {
    first: u64,
    stride: u64,
    /// The generator is seeded anew for each case whose number has none of these bits.
    mask: u64,
}

impl Stream {
    /// A seed that differs from shard to shard.
    pub fn key(self) -> u64 {
        !self.first
    }

    /// Shard `index` of `count` takes every `count`th block of the seed, so shards never meet.
    pub fn new(seed: u64, index: u64, count: u64) -> Self {
        Self {
            first: Bits::seeded(seed).word().wrapping_add(index),
            stride: count,
            mask: BLOCK - 1,
        }
    }

    fn key_of(self, block: u64) -> u64 {
        self.first.wrapping_add(block.wrapping_mul(self.stride))
    }

    /// One in which no case depends on how much those before it drew.
    pub fn of_separate_cases(self) -> Self {
        Self { mask: 0, ..self }
    }
}

/// Where a case starts in its stream. With this alone it can be made again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StreamPosition {
    pub number: u64,
    /// How many words the earlier cases of its block took.
    pub offset: u64,
    /// Set for a case of a selection, which has a block to itself.
    pub bias: Option<Bias>,
}

/// What the source of a selection's case leans to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bias {
    Uniform,
    Edges,
    /// As without a selection.
    Usual,
}

impl StreamPosition {
    /// A case that does not depend on those before it, most of which never run.
    pub fn apart(number: u64, bias: Bias) -> Self {
        Self { number, offset: 0, bias: Some(bias) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bits {
    generator: Xoshiro256PlusPlus,
    key: u64,
    taken: u64,
}

impl Bits {
    pub fn seeded(key: u64) -> Self {
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(key), key, taken: 0 }
    }

    /// The cases of a block have one key, also where each has a seed of its own.
    fn of_case(stream: Stream, number: u64) -> Self {
        let key = stream.key_of(number / BLOCK);
        Self { key, ..Self::seeded(key ^ (number % BLOCK).wrapping_mul(0xd6e8_feb8_6659_fd93)) }
    }

    pub fn at(stream: Stream, position: StreamPosition) -> Self {
        let mut bits = match position.bias {
            Some(_) => Self::seeded(stream.key_of(position.number)),
            None => Self::of_case(stream, position.number & !stream.mask),
        };
        while bits.taken < position.offset {
            bits.word();
        }
        bits
    }

    /// Goes on to case `number`, which is the first or follows the one before. Returns its offset.
    #[inline(always)]
    pub fn advance(&mut self, stream: &Stream, number: u64) -> u64 {
        if number & stream.mask == 0 {
            *self = Self::of_case(*stream, number);
        }
        self.taken
    }

    /// A number that is random for the block, and costs no word.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        under_prover!(0);
        self.taken += 1;
        let Ok(word) = self.generator.try_next_u64();
        word
    }

    /// Uniform in `0..bound`.
    #[inline(always)]
    pub fn below(&mut self, bound: u64) -> u64 {
        scale(self.word(), bound)
    }
}

/// Maps random bits to `0..bound`, reading mostly the high ones.
#[inline(always)]
pub(super) fn scale(word: u64, bound: u64) -> u64 {
    ((word as u128 * bound as u128) >> 64) as u64
}
