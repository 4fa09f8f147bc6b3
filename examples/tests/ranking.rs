//! Three spelling correctors under the same relations. None is right every time, so they are ranked
//! by their violations per 100 follow-ups, as `cargo mt report` shows. The last is beyond the limit.

use mt_core::prelude::*;
use strsim_fixed::{damerau_levenshtein, hamming, levenshtein};

const WORDS: [&str; 12] = [
    "garden", "harden", "gander", "danger", "ranger", "orange", "manger", "marine", "remain",
    "domain", "demand", "remand",
];

struct Correctors;

#[metamorphic(defaults, input = one_of(WORDS).map(String::from), max_rate = 0.3, cases = 300, seed = 1)]
impl Correctors {
    #[metamorphic(name = swapped, given(at = 0..5_usize), transform = |word| swap(word, at))]
    #[metamorphic(name = doubled, given(at = 0..6_usize), transform = |word| double(word, at))]
    fn by_swaps_too(typed: &str) -> &'static str {
        nearest(|word| damerau_levenshtein(typed, word))
    }

    #[metamorphic(name = swapped, given(at = 0..5_usize), transform = |word| swap(word, at))]
    #[metamorphic(name = doubled, given(at = 0..6_usize), transform = |word| double(word, at))]
    fn by_edits(typed: &str) -> &'static str {
        nearest(|word| levenshtein(typed, word))
    }

    #[metamorphic(name = swapped, given(at = 0..5_usize), transform = |word| swap(word, at))]
    #[metamorphic(name = doubled, given(at = 0..6_usize), transform = |word| double(word, at), should_fail)]
    fn by_position(typed: &str) -> &'static str {
        nearest(|word| hamming(typed, word).unwrap_or(usize::MAX))
    }
}

fn nearest(distance: impl Fn(&str) -> usize) -> &'static str {
    WORDS.into_iter().min_by_key(|word| distance(word)).expect("there are words")
}

fn swap(word: String, at: usize) -> String {
    [&word[..at], &word[at + 1..at + 2], &word[at..=at], &word[at + 2..]].concat()
}

fn double(word: String, at: usize) -> String {
    [&word[..=at], &word[at..]].concat()
}
