//! Crates that take dates and durations.

use std::time::Duration;

use jiff::civil::Date;
use mt_core::prelude::*;

fn spans() -> impl Generator<Value = String> {
    let units = one_of(["ns", "us", "ms", "s", "m", "h", "d", "w", "M", "y"]);
    vecs((0..2000, units).map(|(n, unit)| format!("{n}{unit}")), 1..4).map(|parts| parts.join(" "))
}

/// The duration that a text such as "2h 37m" names.
#[metamorphic(name = joined, input = spans(), combine = |a, b| a + " " + &b, expect = |a, b| a + b, skip_errors)]
#[metamorphic(name = reformatted, input = spans(), skip_errors,
    transform = |_, #[output] duration| humantime::format_duration(duration).to_string())]
fn humantime_parse(text: &str) -> Result<Duration, humantime::DurationError> {
    humantime::parse_duration(text)
}

/// The day of the week, from 1 for Monday.
#[metamorphic(name = four_centuries, input = (-9999..9600, 1..=12, 1..=31), skip_errors,
    transform = (shift(400), identity(), identity()))]
fn jiff_weekday(year: i16, month: i8, day: i8) -> Result<i8, jiff::Error> {
    Ok(Date::new(year, month, day)?.weekday().to_monday_one_offset())
}

/// A signed duration in milliseconds, rounded to the nearest multiple of some seconds.
#[metamorphic(input = (any(), one_of([1, 2, 15, 30])), transform = (negate(), identity()), expect = |rounded| -rounded)]
fn jiff_round(millis: i64, seconds: i64) -> jiff::SignedDuration {
    jiff::SignedDuration::from_millis(millis).round((jiff::Unit::Second, seconds)).unwrap()
}
