//! Proposes fresh values, leaning to those that expose faults.
//!
//! Nothing here is stored, so these distributions may change from release to release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

use super::chars;
use super::choice::Lengths;
use super::float::Floats;

/// The endless series of cases that one seed and one shard stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream {
    first: u64,
    stride: u64,
}

impl Stream {
    /// Shard `index` of `count` takes every `count`th case of the seed, so shards never meet.
    pub fn new(seed: u64, index: u64, count: u64) -> Self {
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self { first: base.wrapping_add(index), stride: count }
    }
}

/// How the numbers of one case are spread. Holding this for a whole case yields inputs that
/// independent draws would almost never make, such as a long list of ones and twos.
#[derive(Clone, Copy, Debug)]
enum Style {
    Uniform,
    /// Within a short distance of zero.
    Small,
    /// Each a step from the last, always in the same direction.
    Ordered,
    /// Edges, repeats, neighbours and every magnitude, decided draw by draw.
    Mixed,
}

/// Styles take turns, so that even a short run meets them all.
const STYLES: [Style; 16] = {
    use Style::{Mixed, Ordered, Small, Uniform};
    [
        Small, Mixed, Uniform, Mixed, Small, Uniform, Mixed, Ordered, //
        Small, Mixed, Uniform, Mixed, Small, Uniform, Mixed, Uniform,
    ]
};

const RADII: [u64; 8] = [1, 2, 3, 5, 10, 10, 30, 100];

/// How many of the latest numbers a later draw may repeat.
const MEMORY: usize = 8;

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

#[derive(Debug)]
pub(crate) struct Sampler {
    bits: Xoshiro256PlusPlus,
    style: Style,
    /// Random bits that last for the case. Each use reads bits of its own.
    mood: u64,
    integers: Recent<i128>,
    floats: Recent<f64>,
}

#[derive(Debug, Default)]
struct Recent<T> {
    values: [T; MEMORY],
    count: usize,
}

impl<T: Copy> Recent<T> {
    #[inline(always)]
    fn push(&mut self, value: T) {
        self.values[self.count % MEMORY] = value;
        self.count += 1;
    }

    #[inline(always)]
    fn last(&self) -> T {
        self.values[(self.count + MEMORY - 1) % MEMORY]
    }

    /// One of the values, or `fallback` before the first.
    #[inline(always)]
    fn any(&self, word: u64, fallback: T) -> T {
        let held = if self.count < MEMORY { self.count } else { MEMORY };
        if held == 0 { fallback } else { self.values[scale(word, held as u64) as usize] }
    }
}

/// A place in the sampler's bits, to come back to.
#[derive(Clone, Debug)]
pub(super) struct Mark(Xoshiro256PlusPlus);

/// Maps random bits to `0..bound`, reading mostly the high ones.
#[inline(always)]
fn scale(word: u64, bound: u64) -> u64 {
    ((word as u128 * bound as u128) >> 64) as u64
}

impl Sampler {
    pub fn new() -> Self {
        Self {
            bits: Xoshiro256PlusPlus::seed_from_u64(0),
            style: Style::Uniform,
            mood: 0,
            integers: Recent::default(),
            floats: Recent::default(),
        }
    }

    /// Starts a case. It depends on the stream and its number alone, so it can be made again.
    #[inline]
    pub fn start(&mut self, stream: Stream, number: u64) {
        let key = stream.first.wrapping_add(number.wrapping_mul(stream.stride));
        self.bits = Xoshiro256PlusPlus::seed_from_u64(key);
        self.style = STYLES[(stream.first.wrapping_add(number) % STYLES.len() as u64) as usize];
        self.mood = self.word();
        self.integers.count = 0;
        self.floats.count = 0;
    }

    /// Changes the style in mid-case, for when a filter turns down what the present one makes.
    pub fn vary(&mut self) {
        self.mood = self.word();
        self.style = STYLES[self.below(STYLES.len() as u64) as usize];
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.bits.next_u64()
    }

    /// Uniform in `0..bound`.
    #[inline(always)]
    pub fn below(&mut self, bound: u64) -> u64 {
        scale(self.word(), bound)
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.bits.clone())
    }

    /// Goes to `mark`, and returns the place that it left.
    pub(super) fn jump(&mut self, mark: Mark) -> Mark {
        Mark(std::mem::replace(&mut self.bits, mark.0))
    }

    #[inline(always)]
    fn radius(&self) -> u64 {
        RADII[(self.mood % 8) as usize]
    }

    #[inline(always)]
    fn falling(&self) -> bool {
        self.mood & 0b11_000 == 0
    }

    #[inline]
    pub fn integer(&mut self, min: i128, max: i128) -> i128 {
        let word = self.word();
        let span = max.wrapping_sub(min) as u128;
        let uniform = if span < u64::MAX as u128 {
            min + scale(word, span as u64 + 1) as i128
        } else {
            self.wide_uniform(word, min, span)
        };
        let origin = if min > 0 {
            min
        } else if max < 0 {
            max
        } else {
            0
        };
        let proposal = match self.style {
            Style::Uniform => return uniform,
            Style::Small => near(origin, self.radius(), word, min),
            Style::Ordered => self.next_in_order(word, min, max, uniform),
            Style::Mixed => {
                // All are computed and one is indexed, because a random branch costs more.
                let extra = self.word();
                let earlier = self.integers.any(extra, origin);
                let power = 1 << scale(extra, 128 - (span | 1).leading_zeros() as u64);
                let nudge = (word >> 4 & 3) as i128;
                let edges = [min, max, min.wrapping_add(nudge), max.wrapping_sub(nudge)];
                let step = [-1, 1, -1, 1, -2, 2, -3, 4][(word >> 6 & 7) as usize];
                let sign = if word & 8 == 0 || min == origin { 1 } else { -1 };
                [
                    uniform,
                    near(origin, self.radius(), word, min),
                    origin.wrapping_add(
                        uniform >> scale(extra, 128 - (span | 1).leading_zeros() as u64),
                    ),
                    origin.wrapping_add(i128::wrapping_mul(
                        sign,
                        i128::wrapping_sub(power, nudge & 1),
                    )),
                    edges[(word >> 9 & 3) as usize],
                    earlier,
                    earlier.wrapping_add(step),
                    if word & 8 == 0 { uniform } else { near(origin, 1, word, min) },
                ][(word & 7) as usize]
            }
        };
        let value = if min <= proposal && proposal <= max { proposal } else { uniform };
        self.integers.push(value);
        value
    }

    fn wide_uniform(&mut self, word: u64, min: i128, span: u128) -> i128 {
        if span == u64::MAX as u128 {
            return min + word as i128;
        }
        let bits = (word as u128) << 64 | self.word() as u128;
        min.wrapping_add(span.checked_add(1).map_or(bits, |count| bits % count) as i128)
    }

    fn next_in_order(&self, word: u64, min: i128, max: i128, uniform: i128) -> i128 {
        let last = self.integers.last();
        if self.integers.count == 0 || last < min || last > max {
            return if self.mood >> 5 & 1 == 0 { uniform } else { uniform >> 24 };
        }
        let step = scale(word, self.radius() + 1) as i128;
        if self.falling() {
            last.saturating_sub(step).max(min)
        } else {
            last.saturating_add(step).min(max)
        }
    }

    #[inline]
    pub fn float(&mut self, domain: &Floats) -> f64 {
        let word = self.word();
        let largest = if domain.single { f32::MAX as f64 } else { f64::MAX };
        let min = if domain.min < -largest { -largest } else { domain.min };
        let max = if domain.max > largest { largest } else { domain.max };
        // Weighting the two ends cannot overflow, as `max - min` could.
        let fraction = (word >> 11) as f64 * (1.0 / (1u64 << 53) as f64);
        let uniform = min * (1.0 - fraction) + max * fraction;
        let origin = if min > 0.0 {
            min
        } else if max < 0.0 {
            max
        } else {
            0.0
        };
        let whole = near(0, self.radius(), word, if min < 0.0 { -1 } else { 0 }) as i64 as f64;
        let proposal = match self.style {
            Style::Uniform => uniform,
            Style::Small => origin + whole * [1.0, 1.0, 0.5, 0.25][(self.mood >> 6 & 3) as usize],
            Style::Ordered if self.floats.count == 0 => uniform,
            Style::Ordered => {
                let end = if self.falling() { min } else { max };
                self.floats.last() * (1.0 - fraction / 8.0) + end * (fraction / 8.0)
            }
            Style::Mixed => self.mixed_float(word, domain, uniform, origin + whole),
        };
        let outside = proposal < domain.min || proposal > domain.max;
        let value = domain.admit(if outside { uniform } else { proposal });
        self.floats.push(value);
        value
    }

    #[inline]
    fn mixed_float(&mut self, word: u64, domain: &Floats, uniform: f64, whole: f64) -> f64 {
        let extra = self.word();
        if domain.max - domain.min > 1e30 && extra & 1 == 0 {
            return extreme_float(extra, domain);
        }
        let earlier = self.floats.any(extra, uniform);
        // Near-equal values stay far enough apart to survive rounding in a shift or a scaling.
        let gaps =
            if domain.single { [1e-2, -1e-2, 1e-3, -1e-3] } else { [1e-3, -1e-6, 1e-9, -1e-9] };
        let edges = [0.0, -0.0, domain.min, domain.max];
        [
            uniform,
            whole,
            uniform as i64 as f64,
            uniform / (1 << (word >> 3 & 15)) as f64,
            edges[(word >> 3 & 3) as usize],
            if word & 0b11_000 == 0 { -earlier } else { earlier },
            earlier + gaps[(word >> 3 & 3) as usize] * (1.0 + earlier.abs()),
            (uniform * 100.0) as i64 as f64 / 100.0,
        ][(word & 7) as usize]
    }

    /// A length. `typical` caps it where the bounds do not.
    #[inline]
    pub fn length(&mut self, lengths: Lengths, typical: usize) -> usize {
        let word = self.word();
        let span =
            if lengths.max == usize::MAX { typical } else { lengths.max - lengths.min } as u64;
        let shares: [u64; 8] = if lengths.max == usize::MAX {
            [3, 4, 8, 8, 8, 16, span / 3, span]
        } else {
            [2, 4, 8, 16, span, span, span, span]
        };
        let share = shares[(word & 7) as usize];
        let reach = if share < span { share } else { span };
        let longest = word & 0b111_100 == 0b111_100;
        lengths.min + if longest { reach } else { scale(word, reach + 1) } as usize
    }

    /// A position in an alphabet of `size` letters. Half of all cases use only a few of them.
    #[inline]
    pub fn letter(&mut self, size: usize) -> usize {
        let size = size as u64;
        let few = 2 + (self.mood >> 8 & 3);
        if self.mood >> 10 & 1 == 0 || few >= size {
            return self.below(size) as usize;
        }
        // Each of the few letters reads its own byte of the mood.
        let byte = 8 * self.below(few);
        scale(self.mood << byte, size) as usize
    }

    /// A position in the order of [`chars`].
    pub fn char(&mut self) -> u32 {
        let word = self.word();
        let rare = word & 7 == 0;
        let among = |count: u32| scale(word, count.into()) as u32;
        let awkward =
            |word: u64| chars::position(AWKWARD[scale(word, AWKWARD.len() as u64) as usize]);
        match self.mood >> 11 & 7 {
            0..=2 => among(2 + (self.mood >> 8 & 3) as u32),
            3 if rare || word & 31 == 1 => const { chars::position(' ') },
            3 => among(chars::LETTERS),
            4 => self.letter(chars::PRINTABLE as usize) as u32,
            5 if rare => awkward(word),
            5 => among(chars::PRINTABLE),
            6 if word & 1 == 0 => awkward(self.mood << (8 * among(3))),
            6 => among(2),
            _ if rare => among(chars::LAST + 1),
            _ if word & 1 == 0 => among(0x600),
            _ => awkward(word),
        }
    }
}

/// A value within `radius` of `origin`, and not below it if it is the least one allowed.
#[inline(always)]
fn near(origin: i128, radius: u64, word: u64, min: i128) -> i128 {
    let below = if origin == min { 0 } else { radius };
    origin.wrapping_add(scale(word, below + radius + 1) as i128 - below as i128)
}

/// For a domain that spans many orders of magnitude: a special value, or any bit pattern.
fn extreme_float(word: u64, domain: &Floats) -> f64 {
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
