//! Outputs seen as bags of elements.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use crate::debug_text::one_line;

/// Above this many elements on both sides, matching by text first beats comparing every pair.
const FEW: usize = 200;

/// An output that holds elements.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a collection of elements with `PartialEq` and `Debug`",
    note = "this relation works on vectors, slices, arrays, sets, maps, strings and `Option`",
    note = "collect anything else first, such as with `observe = |out| out.collect::<Vec<_>>()`"
)]
pub trait Elements {
    type Element<'a>: PartialEq + Debug
    where
        Self: 'a;

    fn elements(&self) -> Vec<Self::Element<'_>>;
    fn container(&self) -> Container<'_>;
}

/// What holds the elements, as far as that decides what a relation on them means.
#[derive(Clone, Copy, PartialEq)]
pub enum Container<'a> {
    Ordered,
    /// Its order comes from hashes, or from how it was built.
    Unordered,
    Optional,
    Text(&'a str),
}

macro_rules! collections {
    ($([$($parameters:tt)*] $Collection:ty: $container:ident;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: PartialEq + Debug, $($parameters)*> Elements for $Collection {
            type Element<'a> = &'a T where Self: 'a;

            fn elements(&self) -> Vec<&T> {
                self.iter().collect()
            }

            fn container(&self) -> Container<'_> {
                Container::$container
            }
        }
    )*};
}
collections! {
    [] [T]: Ordered; [const N: usize] [T; N]: Ordered; [] Vec<T>: Ordered; [] VecDeque<T>: Ordered;
    [] LinkedList<T>: Ordered; [] BTreeSet<T>: Ordered;
    [] BinaryHeap<T>: Unordered; [S] HashSet<T, S>: Unordered;
    [] Option<T>: Optional;
}

macro_rules! maps {
    ($([$($parameters:tt)*] $Map:ty: $container:ident;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<K: PartialEq + Debug, V: PartialEq + Debug, $($parameters)*> Elements for $Map {
            type Element<'a> = (&'a K, &'a V) where Self: 'a;

            fn elements(&self) -> Vec<(&K, &V)> {
                self.iter().collect()
            }

            fn container(&self) -> Container<'_> {
                Container::$container
            }
        }
    )*};
}
maps! { [] BTreeMap<K, V>: Ordered; [S] HashMap<K, V, S>: Unordered; }

macro_rules! texts {
    ($($Text:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Elements for $Text {
            type Element<'a> = char;

            fn elements(&self) -> Vec<char> {
                self.chars().collect()
            }

            fn container(&self) -> Container<'_> {
                Container::Text(self)
            }
        }
    )*};
}
texts!(str, String);

macro_rules! pointers {
    ($([$($bounds:tt)*] $Pointer:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: Elements + ?Sized + $($bounds)*> Elements for $Pointer {
            type Element<'a> = C::Element<'a> where Self: 'a;

            fn elements(&self) -> Vec<C::Element<'_>> {
                C::elements(self)
            }

            fn container(&self) -> Container<'_> {
                C::container(self)
            }
        }
    )*};
}
pointers! { [] &C; [] &mut C; [] Box<C>; [] Rc<C>; [] Arc<C>; [ToOwned] Cow<'_, C>; }

/// Two bags, after each element of one has been paired with an equal one of the other.
pub(crate) struct Overlap<T> {
    pub only_left: Vec<T>,
    pub both: Vec<T>,
    pub only_right: Vec<T>,
}

impl<T: PartialEq + Debug> Overlap<T> {
    pub fn new(left: Vec<T>, right: Vec<T>) -> Self {
        let mut overlap = Self { only_left: left, both: Vec::new(), only_right: right };
        if overlap.only_left.len().min(overlap.only_right.len()) > FEW {
            // Only `==` decides, but equal elements nearly always print alike, and text can be hashed.
            overlap.pair_by_text();
        }
        for element in std::mem::take(&mut overlap.only_left) {
            let partner = overlap.only_right.iter().position(|other| *other == element);
            let partner = partner.map(|at| overlap.only_right.remove(at));
            if partner.is_some() { &mut overlap.both } else { &mut overlap.only_left }
                .push(element);
        }
        overlap
    }

    /// Pairs the equal elements that print alike.
    fn pair_by_text(&mut self) {
        let mut buckets: HashMap<String, VecDeque<(usize, T)>> = HashMap::new();
        for (index, element) in self.only_right.drain(..).enumerate() {
            buckets.entry(one_line(&element)).or_default().push_back((index, element));
        }
        for element in std::mem::take(&mut self.only_left) {
            let partner = buckets.get_mut(&one_line(&element)).and_then(|bucket| {
                bucket.remove(bucket.iter().position(|(_, other)| *other == element)?)
            });
            if partner.is_some() { &mut self.both } else { &mut self.only_left }.push(element);
        }
        let mut unpaired: Vec<_> = buckets.into_values().flatten().collect();
        unpaired.sort_by_key(|&(index, _)| index);
        self.only_right = unpaired.into_iter().map(|(_, element)| element).collect();
    }
}
