//! The functions are right, so that a violated relation is a false alarm.

use mt_suggesting::*;

#[test]
fn the_integer_functions_give_known_values() {
    assert_eq!([0, 14, 97, 7908].map(next_prime::next_prime), [2, 17, 97, 7919]);
    assert_eq!((0..10_000).filter(|&n| is_prime::is_prime(n)).count(), 1229);
    assert_eq!([3_215_031_751, 4_294_967_291].map(is_prime::is_prime), [false, true]);
    assert_eq!([gcd::gcd(-12, 18), gcd::gcd(0, 5), gcd::gcd(i32::MIN, 48)], [6, 5, 16]);
    assert_eq!([pow::pow(-3, 5), pow::pow(7, 0)], [-243, 1]);
    assert_eq!([stirling::stirling(10, 3), stirling::stirling(0, 0)], [9330, 1]);
}

#[test]
fn the_float_functions_agree_with_the_standard_library() {
    for x in (-99..100).map(|n| f64::from(n) / 100.0) {
        let pairs = [
            (acos::acos(x), x.acos()),
            (log10::log10(50.0 * (x + 1.0)), (50.0 * (x + 1.0)).log10()),
            (sin::sin(30.0 * x), (30.0 * x).sin()),
            (sinh::sinh(22.0 * x), (22.0 * x).sinh()),
            (tan::tan(30.0 * x), (30.0 * x).tan()),
        ];
        assert!(pairs.iter().all(|(a, b)| (a - b).abs() <= 1e-11 * b.abs().max(1.0)), "{pairs:?}");
    }
}

#[test]
fn the_text_functions_give_known_values() {
    assert_eq!(abbreviate::abbreviate("abcdefg", 6), "abc...");
    assert_eq!(capitalize::capitalize("i am  fine"), "I Am  Fine");
    assert_eq!(center::center("ab", 5), " ab  ");
    assert_eq!(difference::difference("abcde", "abxyz"), "xyz");
    assert_eq!(join::join("-", &[1, 2, 3]), "1-2-3");
    assert_eq!(pad_start::pad_start("7", 3, '0'), "007");
    assert_eq!(truncate::truncate("abcdef", 4, "~"), "abc~");
    assert_eq!(repeat::repeat("hé", 5), "héhéhéhéhé");
}

#[test]
fn the_list_functions_give_known_values() {
    assert_eq!([[1, 1, 2], [1, 3, 2]].map(|items| is_sorted::is_sorted(&items)), [true, false]);
    assert_eq!(index_of::index_of(&[1, 2, 1, 3], &[1, 3]), Some(2));
    assert_eq!(mean_of::mean_of(&[1.0, 2.0, 6.0]), 3.0);
    assert_eq!(min::min(&[4, -2, 7]), -2);
    let mut items = [3, 1, 4, 1, 5, 9, 2];
    sort::sort(&mut items);
    assert_eq!(items, [1, 1, 2, 3, 4, 5, 9]);
}
