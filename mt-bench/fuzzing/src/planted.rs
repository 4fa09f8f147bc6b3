//! Faults behind conditions that chance hardly meets.
//!
//! Each condition is in a helper, so that its literals are not those of the annotated function.

use mt_core::metamorphic;

const IS_BUGGY: bool = matches!(env!("CARGO_PKG_NAME").as_bytes(), b"buggy");

#[metamorphic(property)]
pub fn nested_bytes(bytes: &[u8]) {
    assert!(!(has_header(bytes) && IS_BUGGY));
}

fn has_header(bytes: &[u8]) -> bool {
    bytes.len() > 4
        && bytes[0] == 0x89
        && bytes[1] == b'M'
        && bytes[2] == b'T'
        && bytes[3] == 0xf0
        && bytes[4] == 0x1a
}

#[metamorphic(transform = swap_args())]
pub fn wide_constant(a: u64, b: u64) -> u64 {
    if is_reserved(a) && IS_BUGGY { a } else { a ^ b }
}

fn is_reserved(key: u64) -> bool {
    key == 0x6a09_e667_f3bc_c908
}

#[metamorphic(transform = respace())]
pub fn keywords(query: &str) -> usize {
    if is_distinct_count(query) && IS_BUGGY {
        query.len()
    } else {
        query.split_whitespace().count()
    }
}

fn is_distinct_count(query: &str) -> bool {
    let mut words = query.split_whitespace();
    ["SELECT", "DISTINCT", "COUNT"].iter().all(|&keyword| words.next() == Some(keyword))
}

#[metamorphic(input = vecs(0..1000, ..=24), assume = |keys| is_index(&keys), transform = reverse())]
pub fn sparse_precondition(keys: &[u16]) -> u32 {
    let is_dropped = |at: usize| at == 0 && keys.len() >= 16 && keys[0] % 10 == 7 && IS_BUGGY;
    (0..keys.len()).filter(|&at| !is_dropped(at)).map(|at| u32::from(keys[at])).sum()
}

/// Whether each key is 20 to 60 above the one before.
pub fn is_index(keys: &[u16]) -> bool {
    keys.windows(2).all(|pair| (pair[0] + 20..=pair[0] + 60).contains(&pair[1]))
}

#[metamorphic(input = (-1e3..1e3, -1e3..1e3), transform = swap_args(), relation = approx(1e-3))]
pub fn narrow_peak(x: f64, y: f64) -> f64 {
    (x + y).cos() + if IS_BUGGY { resonance(x, y) } else { 0.0 }
}

/// It is above the tolerance in about one part in 10¹³ of the domain.
fn resonance(x: f64, y: f64) -> f64 {
    2e-3 / (1.0 + ((x - 137.035_999).abs() + (y + 273.153_21).abs()) * 2e3)
}
