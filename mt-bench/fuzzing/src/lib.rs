//! The subjects of the fuzzing benchmark: five bugs in published crates, and five planted ones.
//!
//! The two packages beside this folder build them with the bugs and without.

#[path = "../../../examples/real-bugs/cases/paths.rs"]
pub mod paths;
pub mod planted;

use std::ops::Range;

use mt_core::metamorphic;
use num_bigint::BigUint;
use pathfinding::num_traits::ToPrimitive;
use unicode_segmentation::UnicodeSegmentation;

#[metamorphic(input = vecs('\u{1f300}'..='\u{1f9ff}', ..=8).map(String::from_iter), follow_up = from_the_end)]
pub fn graphemes(text: &str) -> Vec<String> {
    text.graphemes(true).map(String::from).collect()
}

pub fn from_the_end(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = text.graphemes(true).rev().map(String::from).collect();
    pieces.reverse();
    pieces
}

#[metamorphic(input = (vecs(any(), 1..=8), 1..=100_000, 0..=10), property = |is_restored| is_restored)]
pub fn deflate(pattern: &[u8], len: usize, level: u8) -> bool {
    let mut bytes = pattern.repeat(len.div_ceil(pattern.len()));
    bytes.truncate(len);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, level);
    miniz_oxide::inflate::decompress_to_vec_zlib(&packed).is_ok_and(|restored| restored == bytes)
}

#[metamorphic(follow_up = by_way_of_text)]
pub fn big_to_float(n: u128) -> Option<f64> {
    BigUint::from(n).to_f64()
}

pub fn by_way_of_text(n: u128) -> Option<f64> {
    BigUint::from(n).to_string().parse().ok()
}

#[metamorphic(input = vecs((0..20, 1..=8, 0..3), ..=8), transform = duplicate())]
pub fn range_map(inserts: &[(u8, u8, u8)]) -> Vec<(Range<u8>, u8)> {
    let mut map = rangemap::RangeMap::new();
    inserts.iter().for_each(|&(start, len, value)| map.insert(start..start + len, value));
    map.iter().map(|(range, value)| (range.clone(), *value)).collect()
}

/// No release mends this one.
#[metamorphic(input = (paths::graphs(5, 3), 1..=8), transform = |edges, k| (paths::reversed(edges), k))]
pub fn cheapest_paths(edges: &[(u8, u8, u32)], k: usize) -> Vec<u32> {
    paths::costs(edges, k)
}
