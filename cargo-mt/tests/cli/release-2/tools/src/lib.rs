//! Subjects for the new commands and flags. The script names their lines.

#[cfg_attr(test, mt_core::metamorphic(input = 0..999, transform = shift(1), expect = |n| n + 2))]
pub fn double(n: u32) -> u32 {
    add(n, n)
}

fn add(a: u32, b: u32) -> u32 {
    a + b
}

#[cfg_attr(test, mt_core::metamorphic(input = (0..99, 0..99), transform = swap_args(), ignore))]
pub fn distance(a: u32, b: u32) -> u32 {
    if a < b {
        return b + a;
    }
    a - b
}

/// No search finds the one number that fails, but the corpus has it.
#[cfg_attr(test, mt_core::metamorphic(property = |digest| digest != 0xe482_8b8a_eb2c_6153, ignore))]
pub fn digest(n: u64) -> u64 {
    (0..3).fold(n, |n, _| (n ^ n >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9))
}

#[cfg_attr(test, mt_core::metamorphic(name = rate, input = none(), property = |len| len == 3, max_rate = 0.1, ignore,
    sources = ["ash", "aspen"].map(|word| mt_core::Named::new(word, word))))]
#[cfg_attr(test, mt_core::metamorphic(name = listed, property = |len| len < 2, sources = ["aspen"], cases = 0, ignore))]
pub fn length(word: &str) -> usize {
    word.len()
}

/// Its hash disagrees with its equality.
#[derive(Clone, Debug, Hash)]
pub struct Parity(u8);

impl Parity {
    pub fn new(n: u8) -> Self {
        Self(n)
    }
}

impl PartialEq for Parity {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 2 == other.0 % 2
    }
}

impl Eq for Parity {}

#[test]
fn an_ordinary_test() {
    assert_eq!(double(617), 1234);
}
