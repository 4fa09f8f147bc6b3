//! The keys for services, models and data sets.

use std::cell::Cell;

use mt_core::metamorphic;

#[metamorphic(defaults, transform = negate(), input = 1..999, fixture(calls = Cell::new(0)))]
#[metamorphic(name = retried, retry = 2, serial = "counter")]
#[metamorphic(name = also_retried, retry = 1, skip_errors, serial = "counter")]
pub fn square(calls: &Cell<u32>, n: i32) -> Result<i32, String> {
    calls.set(calls.get() + 1);
    if calls.get() % 100 == 0 { Err("busy".into()) } else { Ok(n * n) }
}

#[metamorphic(batch = 8, transform = reverse())]
#[metamorphic(name = longer, batch = 8, concurrency = 2, transform = suffix(just("!")), should_fail)]
pub fn lengths(texts: &[String]) -> Vec<usize> {
    assert!(texts.len() <= 8);
    texts.iter().map(String::len).collect()
}

#[metamorphic(concurrency = 4, transform = swap_args())]
pub async fn larger(a: u8, b: u8) -> u8 {
    a.max(b)
}

#[metamorphic(defaults, input = none(), transform = reverse(),
    sources = ["level", "noon", "ash", "elm"].map(|word| mt_core::Named::new(word, word.to_owned())))]
#[metamorphic(name = some, max_rate = 0.8, transform = suffix(just("l")), observe = |last| last == Some('l'))]
#[metamorphic(name = few, max_rate = 0.1, should_fail)]
pub fn last(word: &str) -> Option<char> {
    word.chars().last()
}

pub fn squares() -> Vec<u32> {
    (0..256).map(|n| n * n).collect()
}

#[metamorphic(fixture(table = shared(squares)), property = |square, #[inputs] n| square == u32::from(n).pow(2))]
pub fn look_up(table: &[u32], n: u8) -> u32 {
    table[usize::from(n)]
}
