#[derive(Clone, Debug, mt_core::Generate)]
pub struct Card(u8);

#[metamorphic(suggest)]
pub fn square(x: i32) -> i32 {
    x * x
}

#[metamorphic(suggest, input = vecs(-99..99, 0..9), assume = |xs| xs.len() != 5 || xs[0] > 0)]
pub fn greatest(xs: &[i32]) -> i32 {
    *xs.iter().max().expect("no items")
}

#[metamorphic(suggest)]
pub fn stuck(x: i32) -> u32 {
    while x == 7 {
        std::thread::park();
    }
    x.unsigned_abs()
}

#[metamorphic(suggest, input = 0..200)]
pub fn sleepy(x: u8) -> u8 {
    if x > 100 {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    x % 3
}

#[metamorphic(suggest, input = (any(), -99..99))]
pub fn fussy(card: Card, x: i32) -> i32 {
    assert!(card.0 % 5 != 3, "a bad card");
    x * x
}

#[metamorphic(suggest)]
pub fn halved(x: u32) -> u32 {
    assert!(x % 2 == 0, "an odd number");
    x / 2
}

#[metamorphic(suggest, input = (-99..99, -99..99))]
pub fn share(total: i32, parts: i32) -> i32 {
    assert!(parts >= 0, "a negative count");
    total / parts
}

#[metamorphic(suggest, input = 0..=40, skip_errors)]
pub fn weekday(day: u8) -> Option<u8> {
    (day <= 40).then_some(day % 7)
}

#[metamorphic(suggest)]
pub fn columns(text: &str) -> usize {
    text.chars().count() - text.matches("\r\n").count()
}

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn total(xs: &[u32]) -> u32 {
    xs.iter().sum()
}

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn shipping(cents: u32) -> u32 {
    if cents >= 7_500 { 0 } else { 495 }
}

#[metamorphic(suggest)]
pub fn is_past_surrogates(letter: char) -> bool {
    letter >= '\u{e000}'
}
