//! Pages, prices and thresholds.

use mt_core::{Generate, metamorphic};

#[metamorphic(name = one_more_page, input = (any(), 1..),
    transform = |results, per_page| (results + per_page, per_page), expect = |pages| pages + 1)]
fn pages(results: u32, per_page: u32) -> u32 {
    if results == 0 { 0 } else { (results - 1) / per_page + 1 }
}

/// No results should make no page.
#[metamorphic(name = one_more_page, input = (0..1000, 1..100), should_fail,
    transform = |results, per_page| (results + per_page, per_page), expect = |pages| pages + 1)]
fn faulty_pages(results: u32, per_page: u32) -> u32 {
    results.saturating_sub(1) / per_page + 1
}

#[derive(Clone, Copy, Debug, PartialEq, Generate)]
enum Room {
    Single,
    Double,
    Suite,
}

#[derive(Clone, Debug, PartialEq, Generate)]
struct Booking {
    room: Room,
    #[generate(1..=365)]
    nights: u32,
    breakfast: bool,
}

const CLEANING: u32 = 2500;

#[metamorphic]
impl Booking {
    fn tariff(&self) -> u32 {
        let room = match self.room {
            Room::Single => 6000,
            Room::Double => 9000,
            Room::Suite => 20_000,
        };
        room + if self.breakfast { 1200 } else { 0 }
    }

    #[metamorphic(name = more_nights, given(n = 1..=30),
        transform = |booking| Self { nights: booking.nights + n, ..booking },
        expect = |price, #[inputs] (source, _)| price + n * source.tariff())]
    fn price(&self) -> u32 {
        CLEANING + self.nights * self.tariff()
    }

    /// The discount on long stays makes some of them cheaper than shorter ones.
    #[metamorphic(name = one_more_night, relation = at_least(), ignore = "few cases fail",
        transform = |booking| Self { nights: booking.nights + 1, ..booking })]
    fn faulty_price(&self) -> u32 {
        let price = self.price();
        if self.nights >= 14 && self.room != Room::Single { price - price / 10 } else { price }
    }
}

#[metamorphic(name = monotone, given(raise: u32 = any()),
    transform = shift(raise), relation = at_least())]
fn net_income(gross: u32) -> u64 {
    const BANDS: [(u64, u64); 3] = [(12_000, 20), (50_000, 20), (125_000, 5)];
    let gross = u64::from(gross);
    let tax: u64 = BANDS.iter().map(|&(from, rate)| gross.saturating_sub(from) * rate).sum();
    gross - tax / 100
}

#[metamorphic(name = cross_the_threshold, given(more: u16 = any()),
    transform = |views, is_member| (views + more, is_member),
    relation = |before, after| !before || after)]
fn suggests(views: u16, is_member: bool) -> bool {
    views >= if is_member { 3 } else { 10 }
}

#[metamorphic(name = wider, given(more: u16 = any()),
    transform = |place, radius| (place, radius + more), relation = at_least())]
fn is_within(place: (i16, i16), radius: u16) -> bool {
    let (x, y) = (i64::from(place.0), i64::from(place.1));
    x * x + y * y <= i64::from(radius).pow(2)
}

#[metamorphic(transform = permute())]
fn total(prices: &[u32]) -> u64 {
    prices.iter().map(|&price| u64::from(price)).sum()
}

/// Twenty independent branches, and so a million paths.
#[metamorphic(transform = shift(1), relation = at_least())]
fn risk(readings: [i32; 20]) -> usize {
    let mut risk = 0;
    for (weight, reading) in readings.into_iter().enumerate() {
        if reading > 100 {
            risk += weight + 1;
        }
    }
    risk
}
