//! Generators of vectors, strings and permutations.

use std::ops::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};
use std::rc::Rc;

use super::generator::{Generator, from_fn, invertible};
use crate::choices::{Encoder, Lengths, Rng};

/// Vectors of `items`. `len` is a number or any range; without an end, or with one a billion
/// or more away, it leans as in [`any()`](super::any).
///
/// ```
/// # use mt_core::prelude::*;
/// let lists = vecs(-1.0..1.0, 2..=5);
/// assert!(lists.samples(1).take(50).all(|xs| (2..=5).contains(&xs.len())));
/// ```
///
/// # Panics
///
/// If `len` is an empty range.
#[track_caller]
pub fn vecs<G: Generator, L: Length>(items: G, len: L) -> impl Generator<Value = Vec<G::Value>> {
    Vecs(items, len.bounds())
}

#[derive(Clone)]
struct Vecs<G>(G, Lengths);

impl<G: Generator> Generator for Vecs<G> {
    type Value = Vec<G::Value>;

    #[inline]
    fn draw(&self, rng: &mut Rng) -> Self::Value {
        draw_vec(rng, &self.0, self.1)
    }

    fn __encode(&self, items: &Self::Value, choices: &mut Encoder) -> Option<()> {
        self.1.admit(items.len())?;
        choices.list(&mut |choices| items.iter().try_for_each(|item| choices.drawn(&self.0, item)))
    }
}

#[inline]
pub(super) fn draw_vec<G: Generator>(rng: &mut Rng, items: &G, lengths: Lengths) -> Vec<G::Value> {
    rng.branches(lengths, |rng, len| items.__draw_many(rng, len))
}

/// Strings of `len` characters from `alphabet`. They shrink towards its first character.
///
/// ```
/// # use mt_core::prelude::*;
/// let genes = strings("ACGT", 0..=12);
/// assert!(genes.samples(1).take(50).all(|gene| gene.chars().all(|c| "ACGT".contains(c))));
/// ```
///
/// # Panics
///
/// If `alphabet` is empty, or `len` is an empty range.
#[track_caller]
pub fn strings<L: Length>(alphabet: &str, len: L) -> impl Generator<Value = String> + use<L> {
    assert!(!alphabet.is_empty(), "`strings` needs an alphabet of at least one character");
    let alphabet: Rc<[char]> = alphabet.chars().collect();
    let (lengths, letters) = (len.bounds(), Rc::clone(&alphabet));
    invertible(
        move |rng| rng.list(lengths, |rng, len| draw_letters(rng, &alphabet, len)),
        move |text: &String, choices| {
            lengths.admit(text.chars().count())?;
            let mut encode = |choices: &mut Encoder| {
                text.chars().try_for_each(|c| choices.integer(index_of(&letters, c)? as i128))
            };
            choices.list(&mut encode)
        },
    )
}

#[inline]
fn draw_letters(rng: &mut Rng, alphabet: &[char], mut len: usize) -> String {
    let mut text = String::with_capacity(len);
    while len > 0 {
        let proposed = match rng.sampler.literal_char() {
            Some(literal) => {
                index_of(alphabet, literal).unwrap_or_else(|| rng.sampler.letter(alphabet.len()))
            }
            None => rng.sampler.letter(alphabet.len()),
        };
        text.push(alphabet[rng.pick_proposed(proposed, alphabet.len())]);
        len -= 1;
    }
    text
}

#[inline]
fn index_of(alphabet: &[char], letter: char) -> Option<usize> {
    alphabet.iter().position(|&known| known == letter)
}

/// The numbers `0..n` in any order. They shrink towards the sorted order, through a single swap.
///
/// ```
/// # use mt_core::prelude::*;
/// let mut order = permutations(4).samples(1).next().unwrap();
/// order.sort();
/// assert_eq!(order, [0, 1, 2, 3]);
/// ```
pub fn permutations(n: usize) -> impl Generator<Value = Vec<usize>> {
    from_fn(move |rng| {
        let mut order: Vec<usize> = (0..n).collect();
        rng.shuffle(n, false, |a, b| order.swap(a, b));
        order
    })
}

/// A length, or a range of lengths.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a length",
    note = "write a `usize` or a range of them, such as `3` or `1..=50`"
)]
pub trait Length {
    #[track_caller]
    fn bounds(self) -> Lengths;
}

impl Length for usize {
    fn bounds(self) -> Lengths {
        Lengths { min: self, max: self }
    }
}

macro_rules! length_ranges {
    ($($Range:ty),*) => {$(
        impl Length for $Range {
            #[inline]
            fn bounds(self) -> Lengths {
                match inclusive_bounds(&self) {
                    Some(lengths) => lengths,
                    None => panic!("the range of lengths {self:?} is empty"),
                }
            }
        }
    )*};
}
length_ranges!(
    Range<usize>,
    RangeInclusive<usize>,
    RangeFrom<usize>,
    RangeTo<usize>,
    RangeToInclusive<usize>,
    RangeFull
);

fn inclusive_bounds(range: &impl RangeBounds<usize>) -> Option<Lengths> {
    let min = match range.start_bound() {
        Bound::Included(&min) => min,
        Bound::Excluded(&below) => below.checked_add(1)?,
        Bound::Unbounded => 0,
    };
    let max = match range.end_bound() {
        Bound::Included(&max) => max,
        Bound::Excluded(&end) => end.checked_sub(1)?,
        Bound::Unbounded => usize::MAX,
    };
    (min <= max).then_some(Lengths { min, max })
}
