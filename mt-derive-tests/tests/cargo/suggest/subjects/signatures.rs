use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, mt_core::Generate)]
pub struct Card(u8);

#[derive(Clone, mt_core::Generate)]
pub struct Bare(u8);

pub struct Table([u8; 4]);

#[metamorphic]
impl Card {
    #[metamorphic(suggest)]
    pub fn versus(&self, other: &Self) -> std::cmp::Ordering {
        self.cmp(other)
    }
}

#[metamorphic(suggest, input = vecs(any(), 0..9))]
pub fn distinct(mut cards: Vec<Card>) -> Vec<Card> {
    cards.sort();
    cards.dedup();
    cards
}

#[metamorphic(suggest)]
pub fn opaque(bare: Bare) -> Bare {
    Bare(bare.0)
}

#[metamorphic(suggest, input = vecs(any(), 0..9), types(T = u8 | char))]
pub fn reverse<T: Clone>(items: &[T]) -> Vec<T> {
    items.iter().rev().cloned().collect()
}

#[metamorphic(suggest, input = strings("a b", 0..9))]
#[metamorphic(name = idempotent, transform = |_, #[output] out| out.to_owned())]
pub fn trimmed(text: &str) -> &str {
    text.trim()
}

#[metamorphic(suggest, input = strings("ab ", 0..9), observe = |words| words.count())]
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
}

#[metamorphic(suggest, input = vecs(strings("ab", 1), 0..6))]
pub fn tally<'a>(words: &[&'a str]) -> BTreeMap<&'a str, usize> {
    words.iter().map(|word| (*word, words.iter().filter(|other| *other == word).count())).collect()
}

#[metamorphic(suggest, fixture(table = Table([5, 9, 2, 4])))]
pub async fn look_up(table: &Table, k: u16) -> u8 {
    table.0[usize::from(k % 4)]
}

#[metamorphic(suggest, input = strings("0123456789x", 1..5), sources = ["7"], skip_errors)]
pub fn digit_sum(text: &str) -> Option<u32> {
    text.chars().map(|digit| digit.to_digit(10)).sum()
}

#[metamorphic(suggest, input = (any(), any(), any()), assume = |_, a, b| a <= b)]
pub fn clamp(x: i16, low: i16, high: i16) -> i16 {
    x.clamp(low, high)
}

#[metamorphic(suggest)]
pub fn norm((x, y): (f64, f64), squared: bool) -> [f64; 1] {
    [if squared { x * x + y * y } else { x.hypot(y) }]
}

#[metamorphic(suggest, input = vecs(any(), 0..5))]
pub fn extremes(xs: &[i64]) -> Option<(i64, i64)> {
    Some((*xs.iter().min()?, *xs.iter().max()?))
}

#[metamorphic(suggest, input = strings("abc ", 0..9))]
pub fn shout(text: &str) -> String {
    text.to_uppercase()
}

#[metamorphic(suggest, input = strings("abc ", 0..9), observe = |bytes| String::from_utf8(bytes).unwrap())]
pub fn encode(text: &str) -> Vec<u8> {
    text.into()
}

#[derive(Clone, Debug, mt_core::Generate)]
pub struct Parcel {
    #[generate(1..50)]
    pub width: u32,
    #[generate(1..50)]
    pub height: u32,
    pub contents: packing::Contents,
}

pub mod packing {
    #[derive(Clone, Debug, mt_core::Generate)]
    pub struct Contents {
        #[generate(vecs(0..100, 1..6))]
        pub(crate) grams: Vec<u32>,
        _seal: bool,
    }
}

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn postage(parcel: &Parcel) -> u32 {
    assert!(parcel.width < 50 && parcel.height < 50 && !parcel.contents.grams.is_empty());
    parcel.width * parcel.height * parcel.contents.grams.iter().sum::<u32>()
}
