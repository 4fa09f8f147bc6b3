//! Relations over the public API of published crates. Three are false.

#![cfg(test)]

use std::cmp::Ordering;
use std::ops::Range;

use arrayvec::ArrayVec;
use base64::prelude::*;
use chrono::{Datelike, NaiveDate, Weekday};
use itertools::Itertools;
use mt_core::metamorphic;
use semver::{Version, VersionReq};
use smallvec::SmallVec;

type Numbers = (u64, u64, u64);

fn version((major, minor, patch): Numbers) -> Version {
    Version::new(major, minor, patch)
}

#[metamorphic(transform = swap_args(), expect = |order| order.reverse())]
fn semver_order(a: Numbers, b: Numbers) -> Ordering {
    version(a).cmp(&version(b))
}

#[metamorphic(fixture(required = VersionReq::parse("^1.2.3").unwrap()),
    transform = |(major, minor, patch)| (major, minor, patch + 1), relation = at_least())]
fn semver_caret(required: &VersionReq, numbers: Numbers) -> bool {
    required.matches(&version(numbers))
}

#[metamorphic(input = (0..100, 0..10, 0..10),
    inverse = |text| Version::parse(&text).map(|it| (it.major, it.minor, it.patch)))]
fn semver_text(numbers: Numbers) -> String {
    version(numbers).to_string()
}

#[metamorphic(assume = |a, b, _| !a.is_empty() && !b.is_empty(), transform = |a, b, x| (b, a, x))]
fn rangemap_insert(a: Range<u32>, b: Range<u32>, x: u32) -> bool {
    let mut set = rangemap::RangeSet::new();
    set.insert(a);
    set.insert(b);
    set.contains(&x)
}

#[metamorphic(input = strings("a \n", ..=3), transform = |text| textwrap::dedent(&text))]
fn textwrap_dedent(text: &str) -> String {
    textwrap::dedent(text)
}

#[metamorphic(input = (strings("a ", ..=4), 1..4), transform = |text, width| (text, width + 1),
    relation = at_most())]
fn textwrap_lines(text: &str, width: usize) -> usize {
    textwrap::wrap(text, width).len()
}

#[metamorphic(inverse = |small| small.into_vec())]
fn smallvec_spills(items: Vec<u16>) -> SmallVec<[u16; 2]> {
    items.into_iter().collect()
}

#[metamorphic(transform = reverse(), observe = |kept| kept.len())]
fn arrayvec_retain(items: &[i32]) -> ArrayVec<i32, 3> {
    let mut kept: ArrayVec<i32, 3> = items.iter().copied().collect();
    kept.retain(|n| *n > 0);
    kept
}

#[metamorphic(inverse = |text| text.parse::<i16>())]
fn itoa_prints(n: i16) -> String {
    itoa::Buffer::new().format(n).to_owned()
}

#[metamorphic(inverse = hex::decode)]
fn hex_encodes(bytes: &[u8]) -> String {
    hex::encode(bytes)
}

#[metamorphic(inverse = |text| BASE64_STANDARD.decode(text))]
fn base64_encodes(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

#[metamorphic(transform = swap_args())]
fn num_average(a: i64, b: i64) -> i64 {
    num_integer::Average::average_floor(&a, &b)
}

#[metamorphic(transform = swap_args())]
fn num_gcd(a: i8, b: i8) -> i8 {
    num_integer::gcd(a, b)
}

#[metamorphic(input = (1900..2100, 1..=12, 1..=31), transform = |year, month, day| (year + 400, month, day))]
fn chrono_weekday(year: i32, month: u32, day: u32) -> Option<Weekday> {
    NaiveDate::from_ymd_opt(year, month, day).map(|date| date.weekday())
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Mode: u32 {
        const READ = 4;
        const WRITE = 2;
        const RUN = 1;
    }
}

#[metamorphic(inverse = |mode: Mode| (!mode).bits())]
fn bitflags_complement(bits: u32) -> Mode {
    !Mode::from_bits_retain(bits)
}

#[metamorphic(transform = permute())]
fn itertools_minmax(items: &[i32]) -> Option<(i32, i32)> {
    items.iter().copied().minmax().into_option()
}

#[metamorphic(input = (strings("abc", ..=3), strings("abc", ..=3)), transform = swap_args())]
fn strsim_levenshtein(a: &str, b: &str) -> usize {
    strsim::levenshtein(a, b)
}
