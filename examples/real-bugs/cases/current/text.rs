//! Crates that take text.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use convert_case::{Case, Casing};
use heck::ToSnakeCase;
use mt_core::prelude::*;
use similar::{Algorithm, DiffTag};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Text in snake case.
#[cfg_attr(test, mt_core::metamorphic(name = respace, transform = respace()))]
#[metamorphic(name = lower_case_first, input = strings("ΑΒΣ ", ..8), transform = |text| text.to_lowercase(), should_fail, seed = 1)]
fn heck_snake_case(text: &str) -> String {
    text.to_snake_case()
}

/// Text in snake case.
#[metamorphic(name = via_kebab, input = strings("abAB1_- ", ..12), transform = |text| text.to_case(Case::Kebab))]
fn convert_case_snake(text: &str) -> String {
    text.to_case(Case::Snake)
}

/// The columns that text takes.
#[cfg_attr(test, mt_core::metamorphic(name = prefix, given(k: String = strings("abc", 1..=3)), transform = prefix(just(k.clone())), expect = |out| out + k.len()))]
#[cfg_attr(test, mt_core::metamorphic(name = suffix, given(k: String = strings("abc", 1..=3)), transform = suffix(just(k.clone())), expect = |out| out + k.len()))]
fn unicode_width(text: &str) -> usize {
    text.width()
}

/// The words of a text.
#[cfg_attr(test, mt_core::metamorphic(name = trailing_space, transform = suffix(just(" "))))]
fn unicode_words(text: &str) -> Vec<&str> {
    text.unicode_words().collect()
}

/// The words of a shell command.
#[cfg_attr(test, mt_core::metamorphic(name = leading_space, input = strings("ab '\"\\#\n",..12), skip_errors, transform = prefix(just(" "))))]
#[cfg_attr(test, mt_core::metamorphic(name = trailing_space, input = strings("ab '\"\\#\n",..12), skip_errors, transform = suffix(just(" "))))]
#[metamorphic(name = requoted, input = strings("aé '\"\\#$^!\n", ..12), skip_errors,
    transform = |_, #[output] words| shlex::try_join(words.iter().map(String::as_str)).unwrap())]
fn shlex_split(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

/// A path without `.` and needless `..`.
#[cfg_attr(test, mt_core::metamorphic(name = idempotent, input = strings("ab./",..12).map(PathBuf::from), transform = |_, #[output] out| out))]
#[metamorphic(name = detour, input = strings("ab./", 1..12).map(PathBuf::from), transform = |path| path.join("x/.."))]
fn path_clean(path: &Path) -> PathBuf {
    path_clean::clean(path)
}

/// The order of two pre-release tags.
#[cfg_attr(test, mt_core::metamorphic(name = swap_args, input = (strings("01a-.", 1..6), strings("01a-.", 1..6)), skip_errors, transform = swap_args(), expect = |out| out.reverse()))]
#[cfg_attr(test, mt_core::metamorphic(name = suffix_a, input = (strings("01a-.", 1..6), strings("01a-.", 1..6)), skip_errors, given(k: String = strings("abc", 1..=3)), transform = (suffix(just(k.clone())), identity()), relation = at_least()))]
fn semver_prerelease_order(a: &str, b: &str) -> Result<Ordering, semver::Error> {
    Ok(semver::Prerelease::new(a)?.cmp(&semver::Prerelease::new(b)?))
}

/// How alike two texts are, from 0 to 1.
#[cfg_attr(test, mt_core::metamorphic(name = swap_args, transform = swap_args(), relation = approx(1e-4)))]
#[cfg_attr(test, mt_core::metamorphic(name = reverse_both, transform = (reverse(), reverse()), relation = approx(1e-4)))]
fn similar_ratio(old: &str, new: &str) -> f32 {
    similar::TextDiff::from_chars(old, new).ratio()
}

/// One character of each class that the rules of segmentation tell apart.
const CLASSES: &str = "a1 .,:'\"_\r\nאカ\u{300}\u{200d}\u{ad}\u{600}🇦👍🏽ᄀ각क\u{94d}\u{903}";

/// The graphemes of a text, found from its start.
#[metamorphic(name = from_the_end, input = strings(CLASSES, ..12), follow_up = graphemes_from_the_end)]
fn unicode_graphemes(text: &str) -> Vec<&str> {
    text.graphemes(true).collect()
}

fn graphemes_from_the_end(text: &str) -> Vec<&str> {
    text.graphemes(true).rev().collect::<Vec<_>>().into_iter().rev().collect()
}

/// The pieces between word boundaries, found from the start.
#[metamorphic(name = from_the_end, input = strings(CLASSES, ..12), follow_up = word_bounds_from_the_end)]
fn unicode_word_bounds(text: &str) -> Vec<&str> {
    text.split_word_bounds().collect()
}

fn word_bounds_from_the_end(text: &str) -> Vec<&str> {
    text.split_word_bounds().rev().collect::<Vec<_>>().into_iter().rev().collect()
}

/// The items that a shortest edit script keeps.
#[metamorphic(input = (one_of([Algorithm::RawMyers, Algorithm::Lcs, Algorithm::Hunt]), any(), any()),
    name = swap_texts, transform = |algorithm, old, new| (algorithm, new, old))]
#[metamorphic(name = any_algorithm, input = (just(Algorithm::RawMyers), any(), any()),
    transform = (redraw(one_of([Algorithm::Lcs, Algorithm::Hunt])), identity(), identity()))]
fn similar_kept(algorithm: Algorithm, old: &str, new: &str) -> usize {
    let ops = similar::capture_diff_slices(algorithm, old.as_bytes(), new.as_bytes());
    ops.iter().filter(|op| op.tag() == DiffTag::Equal).map(|op| op.old_range().len()).sum()
}

/// The bytes in a size such as "1.25 kB", given in hundredths of the unit.
#[metamorphic(name = smaller_unit, input = (0..100_000, just("MB")),
    transform = |hundredths, _| (hundredths * 1000, "kB"), should_fail, seed = 1)]
fn bytesize_parse(hundredths: u64, unit: &'static str) -> u64 {
    format!("{}.{:02} {unit}", hundredths / 100, hundredths % 100).parse::<ByteSize>().unwrap().0
}
