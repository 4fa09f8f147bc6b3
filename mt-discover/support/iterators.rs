//! Interleavings of an iterator's methods. Each prints as its statements.
//!
//! `BACK` says whether the iterator has two ends. A run stops at the first `None`, since an
//! iterator promises nothing after that.

use std::fmt::{self, Debug};
use std::vec::IntoIter;

use mt_core::prelude::*;

use super::calls::Room;
use super::checks::mind_addresses;
use super::helpers::{list, show};
use super::programs::{Input, pick};

#[derive(Clone, Copy)]
enum Move {
    Next,
    Nth(usize),
    NextBack,
    NthBack(usize),
}

#[derive(Clone, Copy)]
enum End {
    List,
    Count,
    Last,
    Fold,
    Rfold,
}

/// Moves an iterator on.
#[derive(Clone)]
pub struct Moves<const BACK: bool>(Vec<Move>);

/// Makes the same calls on an iterator, and on a model of the items that its `next` gives.
#[derive(Clone)]
pub struct Checks<const BACK: bool>(Moves<BACK>, End);

impl<const BACK: bool> Input for Moves<BACK> {
    fn draw(rng: &mut Rng, _: Room) -> Self {
        let skipped = |rng: &mut Rng| match pick(rng, 8) {
            0..=5 => pick(rng, 3),
            6 => rng.draw(0..=130),
            _ => rng.draw(any()),
        };
        let moves = from_fn(|rng| match pick(rng, if BACK { 6 } else { 3 }) {
            0 | 1 => Move::Next,
            2 => Move::Nth(skipped(rng)),
            3 | 4 => Move::NextBack,
            _ => Move::NthBack(skipped(rng)),
        });
        Self(rng.draw(vecs(moves, 0..=6)))
    }
}

impl<const BACK: bool> Input for Checks<BACK> {
    fn draw(rng: &mut Rng, room: Room) -> Self {
        let ends = [End::List, End::Count, End::Last, End::Fold, End::Rfold];
        Self(Input::draw(rng, room), ends[pick(rng, 4 + usize::from(BACK))])
    }
}

impl Move {
    fn forward<I: Iterator>(self, iter: &mut I) -> Option<I::Item> {
        if let Self::Nth(n) = self { iter.nth(n) } else { iter.next() }
    }

    fn either<I: DoubleEndedIterator>(self, iter: &mut I) -> Option<I::Item> {
        match self {
            Self::NextBack => iter.next_back(),
            Self::NthBack(n) => iter.nth_back(n),
            _ => self.forward(iter),
        }
    }
}

impl Moves<false> {
    pub fn run(&self, iter: &mut impl Iterator, is_fused: bool) {
        assume(self.0.iter().all(|step| step.forward(iter).is_some()) || is_fused);
    }
}

impl Moves<true> {
    pub fn run(&self, iter: &mut impl DoubleEndedIterator, is_fused: bool) {
        assume(self.0.iter().all(|step| step.either(iter).is_some()) || is_fused);
    }
}

impl Checks<false> {
    pub fn run(&self, mut iter: impl Iterator<Item: Debug>, mut model: IntoIter<String>) {
        if follows(&self.0.0, &mut |step| step.forward(&mut iter).map(show), &mut model) {
            end(self.1, iter, model);
        }
    }
}

impl Checks<true> {
    pub fn run(
        &self,
        mut iter: impl DoubleEndedIterator<Item: Debug>,
        mut model: IntoIter<String>,
    ) {
        if !follows(&self.0.0, &mut |step| step.either(&mut iter).map(show), &mut model) {
        } else if let End::Rfold = self.1 {
            same(&iter.rfold(String::new(), join), &String::from_iter(model.rev()), "`rfold`");
        } else {
            end(self.1, iter, model);
        }
    }
}

/// Returns whether no move gave `None`.
fn follows(
    moves: &[Move],
    make: &mut dyn FnMut(Move) -> Option<String>,
    model: &mut IntoIter<String>,
) -> bool {
    moves.iter().all(|&step| {
        let item = make(step);
        same(&item, &step.either(model), &format!("`{step:?}`"));
        item.is_some()
    })
}

fn end(end: End, iter: impl Iterator<Item: Debug>, model: IntoIter<String>) {
    match end {
        End::Count => assert_eq!(iter.count(), model.count(), "`count`"),
        End::Last => same(&iter.last().map(show), &model.last(), "`last`"),
        End::Fold => same(&iter.fold(String::new(), join), &String::from_iter(model), "`fold`"),
        _ => same(&list(iter.map(show)), &list(model), "what is left"),
    }
}

fn same<T: PartialEq + Debug>(left: &T, right: &T, what: &str) {
    if left != right {
        mind_addresses(left, right);
    }
    assert_eq!(left, right, "{}", what);
}

fn join(all: String, item: impl Debug) -> String {
    all + &show(item)
}

impl Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Next => write!(f, "next()"),
            Self::Nth(n) => write!(f, "nth({n})"),
            Self::NextBack => write!(f, "next_back()"),
            Self::NthBack(n) => write!(f, "nth_back({n})"),
        }
    }
}

impl<const BACK: bool> Debug for Moves<BACK> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{{ {} }}",
            String::from_iter(self.0.iter().map(|step| format!("iter.{step:?}; ")))
        )
    }
}

impl<const BACK: bool> Debug for Checks<BACK> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const JOIN: &str = "(String::new(), |all, item| all + &show(item))";
        let line = |step| format!("assert_eq!(iter.{step:?}.map(show), model.{step:?}); ");
        let end = match self.1 {
            End::List => "list(iter.map(show)), list(model)".into(),
            End::Count => "iter.count(), model.count()".into(),
            End::Last => "iter.last().map(show), model.last()".into(),
            End::Fold => format!("iter.fold{JOIN}, String::from_iter(model)"),
            End::Rfold => format!("iter.rfold{JOIN}, String::from_iter(model.rev())"),
        };
        write!(f, "{{ {}assert_eq!({end}); }}", String::from_iter(self.0.0.iter().map(line)))
    }
}
