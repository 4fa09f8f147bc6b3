//! Calendars, divisors and bits.

use mt_core::metamorphic;

#[metamorphic(transform = shift(400))]
fn is_leap(year: i32) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

#[metamorphic(name = next_cycle, input = (any(), 1..=12), transform = (shift(400), identity()))]
fn days_in_month(year: i32, month: u8) -> u8 {
    match month {
        2 if is_leap(year) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => panic!("there is no month {month}"),
    }
}

#[metamorphic(transform = swap_args())]
fn gcd(mut a: u8, mut b: u8) -> u8 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[metamorphic(name = append_a_zero, transform = scale(10))]
fn digit_sum(n: u16) -> u16 {
    if n < 10 { n } else { n % 10 + digit_sum(n / 10) }
}

#[metamorphic(name = shift, given(k: u32 = any()), transform = shift(k), expect = |m| m + k)]
fn midpoint(a: u32, b: u32) -> u32 {
    a.min(b) + a.abs_diff(b) / 2
}

/// The sum overflows.
#[metamorphic(transform = swap_args(), ignore = "it panics")]
fn faulty_midpoint(a: u32, b: u32) -> u32 {
    (a + b) / 2
}

#[metamorphic(name = rotate, given(by = 0..32), transform = |bits| bits.rotate_left(by))]
fn parity(mut bits: u32) -> bool {
    for width in [16, 8, 4, 2, 1] {
        bits ^= bits >> width;
    }
    bits & 1 == 1
}

/// It is wrong for one value in four billion.
#[metamorphic(name = complement, transform = |id| !id, expect = |shard| 15 - shard)]
fn faulty_shard(id: u32) -> u32 {
    if id.wrapping_mul(0x9E37_79B1) == 0x5EED_1234 { 0 } else { id % 16 }
}
