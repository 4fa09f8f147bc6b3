//! A random pick: no two runs need agree, but their distributions must.
//!
//! Reservoir sampling picks one item of a stream, each with the same chance, so the order of the
//! stream cannot matter. `repeat` turns each output into many runs, and `same_distribution`
//! compares them. At this level, 50 cases give a false alarm at most once in 20 million tests.

use std::hash::{BuildHasher, RandomState};

use mt_core::metamorphic;

#[metamorphic(input = vecs(0..9, 1..6), transform = permute(),
    repeat = 200, relation = same_distribution(1e-9), cases = 50)]
fn pick(stream: &[u8]) -> u8 {
    reservoir(stream, |seen| seen + 1)
}

/// Forgets to count the new item, so the second always replaces the first. Short streams
/// show that plainly; a longer one could fail by a hair, pass when run again, and count as flaky.
#[metamorphic(input = vecs(0..9, 1..4), transform = permute(),
    repeat = 500, relation = same_distribution(1e-9), should_fail)]
fn faulty_pick(stream: &[u8]) -> u8 {
    reservoir(stream, |seen| seen)
}

/// Each item replaces the kept one with a chance of one in `odds(items before it)`.
fn reservoir(stream: &[u8], odds: fn(u64) -> u64) -> u8 {
    // The standard library's only stable source of randomness.
    let random = RandomState::new();
    let replace = |kept, (seen, &item)| {
        if random.hash_one(seen).is_multiple_of(odds(seen)) { item } else { kept }
    };
    (1..).zip(&stream[1..]).fold(stream[0], replace)
}
