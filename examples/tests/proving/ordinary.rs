//! Twenty true relations over everyday code: methods, traits, operators, `?`, collections and text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fmt;
use std::num::{ParseIntError, TryFromIntError};
use std::ops::{Add, Range};
use std::time::Duration;

use mt_core::{Generate, metamorphic};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Generate)]
struct Money {
    #[generate(-1_000_000..1_000_000)]
    cents: i64,
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cents: self.cents + other.cents }
    }
}

#[metamorphic(transform = permute())]
fn balance(entries: &[Money]) -> Money {
    entries.iter().fold(Money::default(), |sum, &entry| sum + entry)
}

trait Shape {
    fn perimeter(&self) -> u64;
}

struct Square(u32);

struct Rectangle(u32, u32);

impl Shape for Square {
    fn perimeter(&self) -> u64 {
        4 * u64::from(self.0)
    }
}

impl Shape for Rectangle {
    fn perimeter(&self) -> u64 {
        2 * (u64::from(self.0) + u64::from(self.1))
    }
}

#[metamorphic(transform = swap_args())]
fn fence(width: u32, height: u32) -> u64 {
    let plot: Box<dyn Shape> =
        if width == height { Box::new(Square(width)) } else { Box::new(Rectangle(width, height)) };
    plot.perimeter()
}

#[derive(Debug, Default, PartialEq)]
struct Options {
    name: String,
    retries: u8,
    is_verbose: bool,
}

#[metamorphic(transform = (shift(1), identity()), observe = |options| options.retries,
    relation = at_least())]
fn options(retries: u8, is_verbose: bool) -> Options {
    Options { retries: retries.min(10), is_verbose, ..Default::default() }
}

#[derive(Debug, PartialEq)]
enum Invalid {
    TooLarge,
    Syntax,
    Empty,
}

impl From<TryFromIntError> for Invalid {
    fn from(_: TryFromIntError) -> Self {
        Self::TooLarge
    }
}

impl From<ParseIntError> for Invalid {
    fn from(_: ParseIntError) -> Self {
        Self::Syntax
    }
}

#[metamorphic(transform = swap_args())]
fn total_weight(first: u64, second: u64) -> Result<u16, Invalid> {
    let (first, second) = (u16::try_from(first)?, u16::try_from(second)?);
    first.checked_add(second).ok_or(Invalid::TooLarge)
}

#[metamorphic(name = padded, input = strings("0129x", 1..4), transform = |text| format!(" {text} "))]
fn port(text: &str) -> Result<u16, Invalid> {
    match text.trim() {
        "" => Err(Invalid::Empty),
        digits => Ok(digits.parse()?),
    }
}

#[metamorphic(transform = swap_args())]
fn overlap(a: Range<i32>, b: Range<i32>) -> Option<Range<i32>> {
    Some(a.start.max(b.start)..a.end.min(b.end)).filter(|common| !common.is_empty())
}

#[metamorphic(name = later, given(wait: Duration = any()),
    transform = |limit, elapsed| (limit, elapsed + wait), relation = at_most())]
fn remaining(limit: Duration, elapsed: Duration) -> Duration {
    limit.saturating_sub(elapsed)
}

#[metamorphic(input = 0..20, transform = shift(1), relation = at_least())]
fn backoff(attempt: u32) -> Duration {
    (Duration::from_millis(100) * 2u32.pow(attempt)).min(Duration::from_secs(60))
}

#[metamorphic(transform = permute())]
fn podium(scores: &[u32]) -> Vec<u32> {
    let mut scores = scores.to_vec();
    scores.sort_by_key(|&score| Reverse(score));
    scores.truncate(3);
    scores
}

#[metamorphic(transform = reverse())]
fn distinct(mut ids: Vec<u16>) -> Vec<u16> {
    ids.sort_unstable();
    ids.dedup();
    ids
}

#[metamorphic(transform = shift(7), expect = |times| times)]
fn gaps(times: &[u32]) -> Vec<u32> {
    times.windows(2).map(|pair| pair[0].abs_diff(pair[1])).collect()
}

#[metamorphic(inverse = |words| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>(),
    assume = |bytes| bytes.len() % 2 == 0)]
fn words(bytes: &[u8]) -> Vec<u16> {
    bytes.chunks(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]])).collect()
}

#[metamorphic(name = cheaper, transform = |prices, most| (prices, most / 2), relation = subset())]
fn affordable(prices: &[u32], most: u32) -> Vec<u32> {
    prices.iter().copied().filter(|&price| price <= most).collect()
}

#[metamorphic(transform = reverse())]
fn votes(ballots: &[u8]) -> BTreeMap<u8, usize> {
    let mut counts = BTreeMap::new();
    for &ballot in ballots {
        *counts.entry(ballot).or_insert(0) += 1;
    }
    counts
}

#[metamorphic(transform = reverse())]
fn has_duplicates(ids: &[u32]) -> bool {
    let mut seen = HashSet::new();
    !ids.iter().all(|id| seen.insert(id))
}

#[derive(Clone, Debug, PartialEq, Generate)]
struct Recent {
    #[generate(vecs(any(), ..=3).map(VecDeque::from))]
    pages: VecDeque<u16>,
}

#[metamorphic]
impl Recent {
    #[metamorphic(name = on_top, with_state,
        property = |((), recent), #[inputs] (_, page)| recent.pages[0] == page && recent.pages.len() <= 3)]
    fn visit(&mut self, page: u16) {
        self.pages.retain(|&other| other != page);
        self.pages.push_front(page);
        self.pages.truncate(3);
    }
}

#[metamorphic(name = upper_case, transform = |name| name.to_ascii_uppercase())]
fn is_identifier(name: &str) -> bool {
    let mut letters = name.chars();
    letters.next().is_some_and(|first| first.is_ascii_alphabetic() || first == '_')
        && letters.all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

#[metamorphic(name = trailing_space, input = strings("ab \t", ..=4), transform = |text| text + " ")]
fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}

struct Time {
    hour: u8,
    minute: u8,
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hour, self.minute)
    }
}

#[metamorphic(input = 0..1440, inverse = |text| minutes(&text))]
fn clock(minutes: u16) -> String {
    Time { hour: (minutes / 60) as u8, minute: (minutes % 60) as u8 }.to_string()
}

fn minutes(text: &str) -> Result<u16, Invalid> {
    let (hour, minute) = text.split_once(':').ok_or(Invalid::Syntax)?;
    Ok(hour.parse::<u16>()? * 60 + minute.parse::<u16>()?)
}

#[metamorphic(inverse = |runs| runs.into_iter().flat_map(|(item, n)| vec![item; n]).collect::<Vec<_>>())]
fn run_lengths(items: &[u8]) -> Vec<(u8, usize)> {
    let mut runs: Vec<(u8, usize)> = Vec::new();
    for &item in items {
        match runs.last_mut() {
            Some((last, count)) if *last == item => *count += 1,
            _ => runs.push((item, 1)),
        }
    }
    runs
}
