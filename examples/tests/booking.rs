//! A booking and social site: business rules are relations already.
//!
//! "Another night costs another tariff" and "a wider search loses nothing" stay true when the
//! prices and the data change, which a test with an expected value does not.

use std::collections::BTreeSet;

use mt_core::prelude::*;

const PAGE: usize = 10;

#[metamorphic(name = one_more_page, input = 0..1000, transform = shift(PAGE), expect = |n| n + 1)]
fn pages(results: usize) -> usize {
    results.div_ceil(PAGE)
}

const CLEANING: u32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Generate)]
struct Stay {
    #[generate(40..200)]
    tariff: u32,
    #[generate(0..15)]
    nights: u32,
}

/// `None` for a stay without a night.
#[metamorphic(name = more_nights, skip_errors, given(n = 1..10),
    transform = |stay| Stay { nights: stay.nights + n, ..stay },
    expect = |price, #[inputs] (stay, _)| price + n * stay.tariff)]
fn price(stay: Stay) -> Option<u32> {
    (stay.nights > 0).then(|| CLEANING + stay.nights * stay.tariff)
}

#[metamorphic(transform = permute())]
#[metamorphic(name = one_by_one, transforms = |stays| stays.into_iter().map(|stay| vec![stay]),
    relation = |together, each| together == each.iter().sum::<u32>())]
fn bill(stays: &[Stay]) -> u32 {
    stays.iter().copied().filter_map(price).sum()
}

/// Stops at a stay without a price, where it should pass over it.
#[metamorphic(transform = permute(), should_fail)]
fn faulty_bill(stays: &[Stay]) -> u32 {
    stays.iter().copied().map_while(price).sum()
}

const MUTUAL_FRIENDS: u8 = 3;

type Friends = BTreeSet<u8>;

/// Two people with one mutual friend too few.
fn nearly_acquainted() -> impl Generator<Value = (Friends, Friends)> {
    let friends = |others| vecs(others, ..5).map(|own| (1..MUTUAL_FRIENDS).chain(own).collect());
    (friends(10..20), friends(20..30))
}

#[metamorphic(name = threshold, input = nearly_acquainted(), given(new = (30..40).map(|id| Friends::from([id]))),
    transform = |mine, theirs| (&mine | &new, &theirs | &new),
    relation = |before, after| !before && after)]
fn suggests(mine: &Friends, theirs: &Friends) -> bool {
    mine.intersection(theirs).count() >= MUTUAL_FRIENDS.into()
}

const SHOWN: usize = 3;

/// The distances of the nearest few hotels within the radius.
#[metamorphic(name = wider, input = (vecs(0..50, ..10), 0..50),
    transform = (identity(), shift_by(1..50)), relation = superset())]
fn nearby(hotels: &[u32], radius: u32) -> Vec<u32> {
    let mut nearest_first = hotels.to_vec();
    nearest_first.sort_unstable();
    first_within(&nearest_first, radius)
}

/// Sorts only after it has cut the list, so a far hotel can push out a near one.
#[metamorphic(name = wider, input = (vecs(0..50, ..10), 0..50),
    transform = (identity(), shift_by(1..50)), relation = superset(), should_fail)]
fn faulty_nearby(hotels: &[u32], radius: u32) -> Vec<u32> {
    let mut found = first_within(hotels, radius);
    found.sort_unstable();
    found
}

fn first_within(hotels: &[u32], radius: u32) -> Vec<u32> {
    hotels.iter().copied().filter(|&distance| distance <= radius).take(SHOWN).collect()
}

const CALENDAR: [(u8, &str); 5] = [(1, "fair"), (2, "quiz"), (2, "jazz"), (4, "play"), (6, "race")];

fn one_date() -> impl Generator<Value = Vec<u8>> {
    vecs(1..=7, 1)
}

#[metamorphic(name = two_dates, input = one_date(),
    combine = |a, b| [a, b].concat(), expect = |a, b| &a | &b)]
fn events(dates: &[u8]) -> BTreeSet<&'static str> {
    events_where(|date| dates.contains(date))
}

/// Takes the dates for the ends of a span, which is right for any single date.
#[metamorphic(name = two_dates, input = one_date(),
    combine = |a, b| [a, b].concat(), expect = |a, b| &a | &b, should_fail)]
fn faulty_events(dates: &[u8]) -> BTreeSet<&'static str> {
    events_where(|date| (dates.iter().min()..=dates.iter().max()).contains(&Some(date)))
}

fn events_where(wanted: impl Fn(&u8) -> bool) -> BTreeSet<&'static str> {
    CALENDAR.iter().filter(|(date, _)| wanted(date)).map(|&(_, event)| event).collect()
}
