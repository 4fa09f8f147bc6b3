//! The new forms of relation, and the new kinds of input. The prelude is not imported.

use mt_core::{Generate, metamorphic};

#[metamorphic(inverse = |text| text.parse::<i32>())]
#[metamorphic(name = by_path, inverse = read)]
#[metamorphic(name = as_a_byte, inverse = |text| text.parse::<i8>().map(i32::from), should_fail)]
#[metamorphic(name = not_empty, property = |text| !text.is_empty())]
#[metamorphic(name = signed, property = |text, #[inputs] n| text.starts_with('-') == (n < 0))]
#[metamorphic(name = short, property = |text| text.len() < 3, should_fail)]
#[metamorphic(name = by_macro, follow_up = |n| format!("{n}"))]
#[metamorphic(name = other_type, follow_up = |n| n < 0, relation = |text, is_negative| text.contains('-') == is_negative)]
pub fn write(n: i32) -> String {
    n.to_string()
}

pub fn read(text: String) -> Option<i32> {
    text.parse().ok()
}

#[metamorphic(name = of_some, input = vecs(any(), 1..), property)]
#[metamorphic(name = of_none, property, should_fail)]
pub fn first(xs: &[u8]) -> u8 {
    xs[0]
}

#[metamorphic(name = returned, input = vecs(any(), 1..), transform = prefix_zero)]
#[metamorphic(name = left, input = vecs(any(), 1..), transform = prefix_zero, with_state, should_fail)]
#[metamorphic(name = shorter, with_state, property = |(last, rest), #[inputs] xs| rest.len() + last.iter().len() == xs.len())]
pub fn take_last(xs: &mut Vec<u8>) -> Option<u8> {
    xs.pop()
}

pub fn prefix_zero(xs: Vec<u8>) -> Vec<u8> {
    [vec![0], xs].concat()
}

#[metamorphic(defaults, input = vecs(0..9, ..9), relation = at_least())]
#[metamorphic(transform = append(0..9))]
#[metamorphic(name = bounded, property = |sum| sum < 81)]
#[metamorphic(name = own_key_wins, transform = append(1..9), relation = equal(), should_fail)]
#[metamorphic(name = timed, transform = permute(), time = Duration::from_millis(50))]
pub fn sum(xs: &[u8]) -> u8 {
    xs.iter().sum()
}

#[metamorphic(transform = reverse(), expect = reordered())]
#[metamorphic(name = in_place, transform = reverse(), should_fail)]
pub fn are_even(xs: &[u8]) -> Vec<bool> {
    xs.iter().map(|x| x % 2 == 0).collect()
}

/// It is not `Clone`.
#[derive(Debug, PartialEq, Generate)]
pub enum Fare {
    Single(#[generate(0..99)] u32),
    #[generate(skip)]
    Unknown,
}

#[metamorphic(defaults, cases = 300)]
impl Fare {
    #[metamorphic(property = |cents| cents < 99)]
    pub fn cents(&self) -> u32 {
        match self {
            Self::Single(cents) => *cents,
            Self::Unknown => 100,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word<'a>(pub &'a str);

#[metamorphic(input = any::<String>().map(|text| Word(&text)), property = |len, #[inputs] word| len == word.0.len())]
pub fn bytes(word: Word<'_>) -> usize {
    word.0.bytes().count()
}
