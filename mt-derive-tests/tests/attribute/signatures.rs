//! The kinds of function that the attribute works on.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use mt_core::metamorphic;

use crate::{assert_reports, shrunk};

#[metamorphic(transform = (permute(), swap_args(), identity()))]
fn patterns(mut v: Vec<u8>, (a, b): (u8, u8), _: bool) -> (Vec<u8>, u8) {
    v.sort_unstable();
    (v, a ^ b)
}

#[metamorphic(input = (0..9, 0..9), sources = [(1, 2)], transform = |a, b| (b, a))]
#[metamorphic(transform = (identity(), shift(1)), relation = at_least())]
fn lone_tuple(pair: (u8, u8)) -> u8 {
    pair.0.max(pair.1)
}

#[metamorphic(transform = |text| format!(" {text}\n"))]
fn trimmed(text: &str) -> &str {
    text.trim()
}

#[metamorphic(transform = |text| format!("{text} "), observe = |words| words.collect::<Vec<_>>())]
#[metamorphic(name = unobserved, transform = |text| format!("{text} "), relation = |a, b| a.eq(b))]
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
}

#[metamorphic(transform = (duplicate(), identity()), relation = |a, b| b.len() >= a.len())]
#[metamorphic(transform = (identity(), duplicate()), relation = at_most(), observe = |text| text.len())]
fn stripped<'a>(text: &'a str, prefix: &str) -> Cow<'a, str> {
    Cow::Borrowed(if text.len() < prefix.len() { "" } else { text })
}

#[metamorphic(transform = permute())]
#[metamorphic(name = idempotent, transform = |_, #[output] sorted| sorted)]
fn sort(xs: &mut [i32]) {
    xs.sort_unstable();
}

#[metamorphic(transform = swap_args(), expect = |(low, high)| (low, high))]
fn order(low: &mut u8, high: &mut u8) {
    (*low, *high) = (*low.min(high), *high.max(low));
}

#[metamorphic(transform = permute(), should_fail, seed = 1)]
fn half_sort(xs: &mut [u8]) {
    xs.chunks_mut(2).for_each(<[u8]>::sort_unstable);
}

#[test]
fn the_output_of_a_function_that_returns_nothing_is_what_it_mutated() {
    assert_eq!(shrunk("signatures::half_sort_metamorphic::permute"), "[0, 0, 1] -> [0, 1, 0]");
    assert_reports(
        "signatures::half_sort_metamorphic::permute",
        &["half_sort([0, 1, 0])  =  [0, 1, 0]"],
    );
}

#[metamorphic(transform = (permute(), identity()), sources = [(["b", "a"], Some("a"))])]
fn count_of(words: &[&str], wanted: Option<&str>) -> usize {
    words.iter().filter(|&&word| wanted.is_none_or(|wanted| word == wanted)).count()
}

#[metamorphic(transform = |path| path.join("x"), relation = at_least(), sources = ["/usr"])]
fn depth(path: &Path) -> usize {
    path.components().count()
}

#[metamorphic(input = (one_of(["a", "bb"]), any()), transform = |name, n| (name, n + 1))]
fn static_len(name: &'static str, _: &u8) -> usize {
    name.len()
}

#[metamorphic(types(T = str | [u8]), transform = duplicate(), expect = |n| 2 * n)]
fn size<T: ?Sized>(value: &T) -> usize {
    size_of_val(value)
}

#[metamorphic(types(C = Vec<u8>), transform = (permute(), identity()))]
fn holds_item<C: IntoIterator>(items: C, wanted: C::Item) -> bool
where
    C::Item: PartialEq,
{
    items.into_iter().any(|item| item == wanted)
}

#[metamorphic(fixture(unit = "kg", separator = ' ', log = Vec::new(), style = 3), transform = negate(), observe = |text| text.contains("kg"), relation = equal())]
fn label<S: Copy>(
    amount: i8,
    unit: &dyn Display,
    separator: impl Display,
    log: &mut Vec<i8>,
    style: S,
) -> String {
    let _ = style;
    log.push(amount);
    format!("{amount}{separator}{unit}")
}

/// It has no generator, `Debug` or `PartialEq`.
#[derive(Clone)]
struct Opaque(u8);

#[metamorphic(input = range(0..9).map(Opaque), transform = |o| Opaque(o.0 + 1), relation = |a, b| a.0 == b.0, should_fail, seed = 1)]
fn opaque(value: Opaque) -> Opaque {
    value
}

#[test]
fn values_without_debug_are_still_reported() {
    assert_reports("signatures::opaque_metamorphic::holds", &["opaque(<no Debug>)  =  <no Debug>"]);
}

#[metamorphic(transform = permute())]
#[metamorphic(transform = duplicate(), relation = same_elements(), observe = |counts| counts.into_keys().collect::<Vec<_>>())]
fn histogram(text: &str) -> HashMap<char, usize> {
    text.chars().fold(HashMap::new(), |mut counts, c| {
        *counts.entry(c).or_default() += 1;
        counts
    })
}

#[metamorphic(transform = shift(2))]
const fn is_even(n: u64) -> bool {
    n.is_multiple_of(2)
}

#[deprecated = "the generated test must not warn of this"]
#[metamorphic(transform = negate())]
fn old_abs(n: i16) -> u16 {
    n.unsigned_abs()
}

fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap()
}

async fn connect() -> u64 {
    tokio::time::sleep(Duration::from_millis(1)).await;
    7
}

#[metamorphic(runtime = runtime(), fixture(base = connect().await), cases = 20, transform = permute())]
async fn slow_sum(base: &u64, xs: &[u8]) -> u64 {
    tokio::time::sleep(Duration::from_micros(1)).await;
    let xs = xs.to_vec();
    base + tokio::spawn(async move { xs.into_iter().map(u64::from).sum::<u64>() }).await.unwrap()
}

#[metamorphic(transform = reverse(), should_fail, seed = 1)]
async fn first_without_a_runtime(xs: &[bool]) -> Option<&bool> {
    tokio::task::yield_now().await;
    xs.first()
}

#[test]
fn an_async_function_needs_no_runtime_unless_it_uses_one() {
    assert_eq!(
        shrunk("signatures::first_without_a_runtime_metamorphic::reverse"),
        "[false, true] -> [true, false]"
    );
}
