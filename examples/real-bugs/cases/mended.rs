//! Bugs that a later release mends. Each case is one relation on a thin wrapper.

#![cfg(test)]

mod paths;
mod survey;

use std::f32::consts::TAU;
use std::ops::Range;

use aho_corasick::AhoCorasickBuilder;
use chrono::{Duration, DurationRound, FixedOffset, NaiveDateTime, TimeZone};
use fraction::Fraction;
use mt_core::metamorphic;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use rust_decimal::Decimal;

/// The order of the strings does not matter.
#[metamorphic(transform = swap_args(), relation = approx(1e-9))]
fn strsim_jaro(a: &str, b: &str) -> f64 {
    strsim::jaro(a, b)
}

/// Colour takes no room.
#[metamorphic(input = (vecs(strings("abc", 1..=8), 1..=10), 10..=40),
    transform = |words, width| (words.iter().map(|word| format!("\x1b[31m{word}\x1b[0m")).collect(), width))]
fn textwrap_wrap(words: &[String], width: usize) -> usize {
    textwrap::wrap(&words.join(" "), width).len()
}

const CLASS_ITEMS: [&str; 12] = [
    "a",
    "Z",
    "0",
    "_",
    "a-f",
    "0-9",
    r"\d",
    r"\s",
    "[:alpha:]",
    "[:digit:]",
    "[:^alpha:]",
    "[:^space:]",
];

/// The order of a class's items does not matter.
#[metamorphic(input = (vecs(one_of(CLASS_ITEMS), 1..=3), strings("abZ09_ .", ..=8)), transform = (permute(), identity()), skip_errors)]
fn regex_find_iter(items: &[&'static str], text: &str) -> Option<Vec<usize>> {
    let class = regex::Regex::new(&format!("[{}]", items.concat())).ok()?;
    Some(class.find_iter(text).map(|found| found.start()).collect())
}

/// Where case is ignored, capitals match too.
#[metamorphic(input = (vecs(strings("abcd", 1..=4), 1..=3), strings("abcd", ..=12)), transform = (identity(), upper_case()))]
fn aho_corasick_find_iter(patterns: &[String], text: &str) -> Vec<Range<usize>> {
    let searcher = AhoCorasickBuilder::new().ascii_case_insensitive(true).build(patterns);
    searcher.find_iter(text).map(|found| found.start()..found.end()).collect()
}

/// An undirected edge has no direction.
#[metamorphic(input = vecs((0..6, 0..6, 1..10), 1..=10), relation = same_elements(),
    transform = |edges| edges.into_iter().map(|(a, b, weight)| (b, a, weight)).collect())]
fn petgraph_floyd_warshall(edges: &[(u32, u32, i32)]) -> Vec<((NodeIndex, NodeIndex), i32)> {
    let graph = UnGraph::<(), i32>::from_edges(edges);
    Vec::from_iter(petgraph::algo::floyd_warshall(&graph, |edge| *edge.weight()).unwrap())
}

/// A graph that holds a pattern still does with one more leaf.
#[metamorphic(input = (paths::graphs(4, 1), paths::graphs(6, 1)), given(stem = 0..6), relation = at_least(),
    transform = |pattern, mut edges| { edges.push((stem, 6, 1)); (pattern, edges) })]
fn petgraph_is_isomorphic_subgraph(pattern: &[(u8, u8, u32)], edges: &[(u8, u8, u32)]) -> bool {
    let [pattern, graph] = [pattern, edges].map(DiGraph::<(), u32, u8>::from_edges);
    petgraph::algo::is_isomorphic_subgraph(&pattern, &graph)
}

/// A graph has as many paths as its reverse.
#[metamorphic(input = paths::graphs(6, 9), transform = paths::reversed)]
fn pathfinding_yen_count(edges: &[(u8, u8, u32)]) -> usize {
    paths::costs(edges, 100).len()
}

/// Both have the period 2π.
#[metamorphic(input = -100.0..100.0, transform = shift(TAU), relation = approx(1e-4))]
fn libm_sincosf(x: f32) -> (f32, f32) {
    libm::sincosf(x)
}

/// A digit past the kept places changes nothing.
#[metamorphic(input = (-100_000..100_000, 0..=27, 0..=27), assume = |_, scale, places| places <= scale, given(digit = 0..10),
    transform = |mantissa, scale, places| (10 * mantissa + digit * mantissa.signum(), scale + 1, places))]
fn rust_decimal_trunc_with_scale(mantissa: i64, scale: u32, places: u32) -> Decimal {
    Decimal::new(mantissa, scale).trunc_with_scale(places)
}

/// floor(-x) = -ceil(x)
#[metamorphic(input = (-100..=100, 1..=20), transform = (negate(), identity()), follow_up = fraction_floor, expect = |up| -up)]
fn fraction_ceil(numerator: i32, denominator: i32) -> Fraction {
    (Fraction::from(numerator) / Fraction::from(denominator)).ceil()
}

fn fraction_floor(numerator: i32, denominator: i32) -> Fraction {
    (Fraction::from(numerator) / Fraction::from(denominator)).floor()
}

/// The same wall time truncates alike at any offset.
#[metamorphic(input = (1_000_000_000..2_000_000_000, -12..=12, one_of([1, 15, 60, 1440])), transform = (identity(), redraw(-12..=12), identity()))]
fn chrono_duration_trunc(wall_seconds: i64, offset_hours: i32, minutes: i64) -> NaiveDateTime {
    let time = FixedOffset::east(3600 * offset_hours)
        .from_local_datetime(&NaiveDateTime::from_timestamp(wall_seconds, 0));
    time.unwrap().duration_trunc(Duration::minutes(minutes)).unwrap().naive_local()
}

/// Making the same inserts again changes nothing.
#[metamorphic(input = vecs((0..20, 1..=8, 0..3), ..=8), transform = duplicate())]
fn rangemap_insert(inserts: &[(u8, u8, u8)]) -> Vec<(Range<u8>, u8)> {
    let mut map = rangemap::RangeMap::new();
    for &(start, len, value) in inserts {
        map.insert(start..start + len, value);
    }
    map.iter().map(|(range, value)| (range.clone(), *value)).collect()
}
