//! Numbers, texts and vectors. Most are tiny, so that indices are valid and values meet.

use mt_core::prelude::*;

use super::calls::{Expression, Form, Room, Size, Value, take};
use super::programs::{pick, pick_for_variety};

/// One of a size's alternatives, which are the first `counts[size]`. The last includes the others.
fn alternative(rng: &mut Rng, room: Room, counts: [usize; 3]) -> usize {
    let count = counts[room.size as usize];
    pick_for_variety(rng, count, count - 1)
}

/// `None` for any value of the type.
fn integer(rng: &mut Rng, room: Room, min: i128, max: i128) -> Option<i128> {
    let within = |rng: &mut Rng, most: i128| rng.draw(min.max(-most)..=max.min(most));
    Some(match alternative(rng, room, [7, 10, 16]) {
        0..=3 => [0, 1, 2, 3, -1, -2][pick(rng, if min < 0 { 6 } else { 4 })],
        4..=6 => within(rng, 12),
        7 | 8 => within(rng, 130),
        9 => within(rng, 3000),
        10 if !room.numbers.is_empty() => {
            room.numbers[pick(rng, room.numbers.len())].clamp(min, max)
        }
        _ => return None,
    })
}

macro_rules! integers {
    ($($T:ident)*) => {$(
        impl Value for $T {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let max = i128::try_from($T::MAX).unwrap_or(i128::MAX);
                let small = integer(rng, room, $T::MIN as i128, max);
                let value = small.map_or_else(|| rng.draw(any()), |small| small as $T);
                let code = move || match stringify!($T) {
                    name if value == $T::MAX => format!("{name}::MAX"),
                    name if value == $T::MIN && value != 0 => format!("{name}::MIN"),
                    name => format!("{value}_{name}"),
                };
                Expression::literal(code, value)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($T:ident)*) => {$(
        impl Value for $T {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let value: $T = match alternative(rng, room, [4, 7, 9]) {
                    0 | 1 => [0.0, 1.0, 2.0, -1.0, 0.5, -0.0][pick(rng, 6)],
                    2 | 3 => $T::from(rng.draw(-48_i8..=48)) / 4.0,
                    4..=6 => rng.draw(any()),
                    7 => [$T::NAN, $T::INFINITY, $T::NEG_INFINITY][pick(rng, 3)],
                    _ => rng.draw(all_floats()),
                };
                let code = move || match stringify!($T) {
                    name if value.is_nan() => format!("{name}::NAN"),
                    name if value == $T::INFINITY => format!("{name}::INFINITY"),
                    name if value.is_infinite() => format!("{name}::NEG_INFINITY"),
                    name => format!("{value:?}_{name}"),
                };
                Expression::literal(code, if value.is_nan() { $T::NAN } else { value })
            }
        }
    )*};
}
floats!(f32 f64);

impl Value for bool {
    fn draw(rng: &mut Rng, _: Room) -> Expression {
        let value: bool = rng.draw(any());
        Expression::literal(move || value.to_string(), value)
    }
}

impl Value for char {
    fn draw(rng: &mut Rng, room: Room) -> Expression {
        let value = match alternative(rng, room, [1, 2, 2]) {
            0 => rng.draw(one_of(['a', 'b', ' ', '\n'])),
            _ => rng.draw(any()),
        };
        Expression::literal(move || format!("{value:?}"), value)
    }
}

/// A text, and how often it is repeated.
fn text(rng: &mut Rng, room: Room) -> (String, usize) {
    let literal = |rng: &mut Rng| room.texts[pick(rng, room.texts.len())].to_owned();
    let kind = if room.size == Size::Small {
        pick(rng, 10)
    } else {
        pick_for_variety(rng, [15, 16][room.size as usize - 1], 10)
    };
    let text = match kind {
        0..=3 => rng.draw(strings("ab", 0..=3)),
        4 => rng.draw(strings("01", 1..=3)),
        5..=9 | 12..=14 if room.texts.is_empty() => rng.draw(strings("ab01-. \n", 0..=8)),
        5..=9 => literal(rng),
        10 | 11 => rng.draw(any()),
        12..=14 => {
            let mut chars = Vec::from_iter(literal(rng).chars());
            let place = pick(rng, chars.len() + 1);
            let end = chars.len().min(place + pick(rng, 2));
            let near = chars.get(place).copied().unwrap_or('a');
            chars.splice(
                place..end,
                rng.draw(one_of([Some('0'), Some('9'), Some('-'), Some(near), None])),
            );
            chars.into_iter().collect()
        }
        _ => return (rng.draw(strings("ab \né", 1..=3)), rng.draw(1..=2500)),
    };
    (text, 1)
}

impl Value for String {
    fn draw(rng: &mut Rng, room: Room) -> Expression {
        let (text, times) = text(rng, room);
        let value = text.repeat(times);
        let code = move || {
            if times > 1 {
                format!("{text:?}.repeat({times})")
            } else {
                format!("{text:?}.to_owned()")
            }
        };
        Expression::literal(code, value)
    }
}

/// Leaked, so that a value can borrow from it.
impl Value for &'static str {
    fn draw(rng: &mut Rng, room: Room) -> Expression {
        let (text, times) = text(rng, room);
        let value = text.repeat(times).leak();
        let code = move || {
            if times > 1 {
                format!("&*{text:?}.repeat({times}).leak()")
            } else {
                format!("{text:?}")
            }
        };
        Expression::literal::<Self>(code, value)
    }
}

macro_rules! ranges {
    ($($Range:ident $dots:tt)*) => {$(
        /// It never runs backwards.
        impl<T: Value + PartialOrd> Value for std::ops::$Range<T> {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let (mut start, mut end) = (T::draw(rng, room), T::draw(rng, room));
                if take::<T>(start.evaluate()) > take::<T>(end.evaluate()) {
                    std::mem::swap(&mut start, &mut end);
                }
                let ends = (start.clone(), end.clone());
                let code = move || format!("(({}){}({}))", ends.0, stringify!($dots), ends.1);
                Expression::computed(code, move || take::<T>(start.evaluate()) $dots take(end.evaluate()))
            }
        }
    )*};
}
ranges!(Range .. RangeInclusive ..=);

/// `item` is the name of the items' type.
pub fn vector<T: Value>(rng: &mut Rng, room: Room, item: &'static str) -> Expression {
    if item == "u8" && pick_for_variety(rng, 2, 0) == 1 {
        let (text, times) = text(rng, room);
        let end = if times > 1 { format!("repeat({times})") } else { "to_vec()".into() };
        let value = text.repeat(times).into_bytes();
        return Expression::literal(
            move || format!("b\"{}\".{end}", text.as_bytes().escape_ascii()),
            value,
        );
    }
    let most = if room.depth > 2 { 3 } else { [3, 3, 8, 40][alternative(rng, room, [2, 3, 4])] };
    let inner = Room { depth: room.depth + 1, ..room };
    let parts = rng.draw(vecs(from_fn(|rng| T::draw(rng, inner)), 0..=most));
    let form = Form::Vector(item, |items| Box::new(Vec::<T>::from_iter(items.map(Some).map(take))));
    Expression { form, parts }
}
