//! Proposes fresh values, leaning to those that expose faults.
//!
//! Nothing here is stored, so these distributions may change from release to release.

mod floats;
mod integers;
mod literals;
mod prose;
mod sequences;

pub use literals::Literals;

use super::bits::{BLOCK, Bias, Bits, scale};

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
    /// The literals of the function under test, among mixed values.
    Literal,
}

/// Styles take turns, so that even a short run meets them all.
static STYLES: [Style; 16] = {
    use Style::{Mixed, Ordered, Small, Uniform};
    [
        Small, Mixed, Uniform, Mixed, Small, Uniform, Mixed, Ordered, //
        Small, Mixed, Uniform, Mixed, Small, Uniform, Mixed, Uniform,
    ]
};

/// One in every four is `Literal`, which [`Sampler::turn`] relies on.
static LITERAL_STYLES: [Style; 16] = {
    let mut styles = STYLES;
    [styles[1], styles[5], styles[9], styles[13]] = [Style::Literal; 4];
    styles
};

static EDGE_STYLES: [Style; 8] = {
    use Style::{Mixed, Ordered, Small};
    [Mixed, Mixed, Mixed, Mixed, Mixed, Mixed, Small, Ordered]
};

static RADII: [u64; 8] = [1, 2, 3, 5, 10, 10, 30, 100];

/// How many of the latest numbers a later draw may repeat.
const MEMORY: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Sampler {
    pub bits: Bits,
    /// Whether nothing is to lean, so that a rate is that of the domain.
    pub is_uniform: bool,
    styles: &'static [Style; 16],
    literals: Literals,
    /// The rest of a literal that a list is spelling.
    spelling: &'static [u8],
    /// The number of the case.
    number: u64,
    style: Style,
    /// Random bits that last for the case. Each use reads bits of its own.
    case_bits: u64,
    /// How many of the next integers are uniform.
    plain: u64,
    /// How many integers were mixed since the last collection ended.
    mixed: usize,
    /// Their low 64 bits.
    integers: Recent<u64>,
    floats: Recent<f64>,
}

#[derive(Clone, Debug, Default)]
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

impl Sampler {
    pub fn new() -> Self {
        Self {
            bits: Bits::seeded(0),
            is_uniform: false,
            styles: &STYLES,
            literals: Literals::NONE,
            spelling: &[],
            number: 0,
            style: Style::Uniform,
            case_bits: 0,
            plain: 0,
            mixed: 0,
            integers: Recent::default(),
            floats: Recent::default(),
        }
    }

    /// Sets what all the cases of a run lean to.
    pub fn configure(&mut self, literals: Literals, is_uniform: bool) {
        (self.literals, self.is_uniform) = (literals, is_uniform);
        self.styles = match literals.is_empty() {
            _ if is_uniform => &[Style::Uniform; 16],
            true => &STYLES,
            false => &LITERAL_STYLES,
        };
    }

    /// Starts the case of this number, at which the bits stand. After the first block a style stays
    /// for four cases, which spares the processor most of its wrong guesses.
    #[inline(always)]
    pub fn start_in_turn(&mut self, number: u64) {
        let (key, slot) = (self.bits.key(), if number < BLOCK { number } else { number >> 2 });
        self.start(self.styles[((key ^ slot) & 15) as usize], number, hash(key, number));
    }

    /// That of the case, or a random one under a selection.
    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Starts a case of a selection.
    pub fn start_leaning(&mut self, bias: Bias) {
        let style = match bias {
            Bias::Usual => self.styles[self.bits.below(16) as usize],
            Bias::Uniform => Style::Uniform,
            Bias::Edges => EDGE_STYLES[self.bits.below(8) as usize],
        };
        let (number, case_bits) = (self.bits.word() >> 32, self.bits.word());
        self.start(style, number, case_bits);
    }

    #[inline(always)]
    fn start(&mut self, style: Style, number: u64, case_bits: u64) {
        self.set_style(style, case_bits);
        self.number = number;
        self.mixed = 0;
        self.integers.count = 0;
        self.floats.count = 0;
    }

    /// Changes the style in mid-case: when a filter turns down what the present one makes, or once a
    /// selection has its source.
    pub fn vary(&mut self) {
        let (style, case_bits) = (self.styles[self.bits.below(16) as usize], self.bits.word());
        self.set_style(style, case_bits);
    }

    /// Ends the thinning of mixed integers, so that a long collection does not dull what follows it.
    #[inline(always)]
    pub fn end_collection(&mut self) {
        match self.style {
            Style::Mixed => (self.plain, self.mixed) = (0, 0),
            Style::Literal => self.spelling = &[],
            _ => {}
        }
    }

    #[inline(always)]
    fn set_style(&mut self, style: Style, case_bits: u64) {
        self.style = style;
        self.plain = if let Style::Uniform = self.style { u64::MAX } else { 0 };
        self.case_bits = case_bits;
        self.spelling = &[];
    }

    /// How many cases of the style `Literal` came before this one.
    fn turn(&self) -> u64 {
        let number = self.number;
        if number < BLOCK { number >> 2 } else { (number >> 4 << 2) + (number & 3) }
    }

    #[inline(always)]
    fn radius(&self) -> u64 {
        RADII[(self.case_bits % 8) as usize]
    }

    #[inline(always)]
    fn falling(&self) -> bool {
        self.case_bits & 0b11_000 == 0
    }
}

/// Random bits for a case, at a fraction of the cost of a word in a debug build. This is the
/// multiply-and-fold of wyrand.
#[inline(always)]
fn hash(key: u64, number: u64) -> u64 {
    let state = key ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 0xa076_1d64_78bd_642f;
    let product = state as u128 * (state ^ 0xe703_7ed1_a0b4_28db) as u128;
    (product >> 64) as u64 ^ product as u64
}
