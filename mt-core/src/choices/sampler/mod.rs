//! Proposes fresh values, leaning to those that expose faults.
//!
//! Nothing here is stored, so these distributions may change from release to release.

mod floats;
mod integers;
mod sequences;

use super::bits::{Bias, Bits, scale};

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
static STYLES: [Style; 16] = {
    use Style::{Mixed, Ordered, Small, Uniform};
    [
        Small, Mixed, Uniform, Mixed, Small, Uniform, Mixed, Ordered, //
        Small, Mixed, Uniform, Mixed, Small, Uniform, Mixed, Uniform,
    ]
};

static EDGE_STYLES: [Style; 8] = {
    use Style::{Mixed, Ordered, Small};
    [Mixed, Mixed, Mixed, Mixed, Mixed, Mixed, Small, Ordered]
};

static RADII: [u64; 8] = [1, 2, 3, 5, 10, 10, 30, 100];

/// How many of the latest numbers a later draw may repeat.
const MEMORY: usize = 8;

#[derive(Debug)]
pub(crate) struct Sampler {
    pub bits: Bits,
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

impl Sampler {
    pub fn new() -> Self {
        Self {
            bits: Bits::seeded(0),
            style: Style::Uniform,
            case_bits: 0,
            plain: 0,
            mixed: 0,
            integers: Recent::default(),
            floats: Recent::default(),
        }
    }

    /// Starts the case of this number, at which the bits stand.
    #[inline(always)]
    pub fn start_in_turn(&mut self, number: u64) {
        self.start(STYLES[((self.bits.key() ^ number) & 15) as usize]);
    }

    /// Starts a case of a selection.
    pub fn start_leaning(&mut self, bias: Bias) {
        let style = match bias {
            Bias::Usual => STYLES[self.bits.below(16) as usize],
            Bias::Uniform => Style::Uniform,
            Bias::Edges => EDGE_STYLES[self.bits.below(8) as usize],
        };
        self.start(style);
    }

    #[inline(always)]
    fn start(&mut self, style: Style) {
        self.set_style(style);
        self.mixed = 0;
        self.integers.count = 0;
        self.floats.count = 0;
    }

    /// Changes the style in mid-case: when a filter turns down what the present one makes, or once a
    /// selection has its source.
    pub fn vary(&mut self) {
        let style = STYLES[self.bits.below(16) as usize];
        self.set_style(style);
    }

    /// Ends the thinning of mixed integers, so that a long collection does not dull what follows it.
    #[inline(always)]
    pub fn end_collection(&mut self) {
        if let Style::Mixed = self.style {
            (self.plain, self.mixed) = (0, 0);
        }
    }

    #[inline(always)]
    fn set_style(&mut self, style: Style) {
        self.style = style;
        self.plain = if let Style::Uniform = self.style { u64::MAX } else { 0 };
        self.case_bits = self.bits.word();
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
