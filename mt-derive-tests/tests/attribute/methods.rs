//! Methods, associated functions and trait implementations.

use std::ops::Add;

use mt_core::{Generate, metamorphic};

use crate::{names, shrunk};

#[derive(Clone, Debug, PartialEq, Generate)]
struct Bag(Vec<u8>);

#[metamorphic]
impl Bag {
    #[metamorphic(transform = |bag| Self(bag.0.into_iter().rev().collect()))]
    #[inline]
    #[cfg_attr(test, mt_core::metamorphic(name = grows, transform = Self::doubled, relation = at_least()), must_use)]
    #[cfg_attr(not(test), metamorphic(name = never, transform = no_such_function))]
    fn total(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }

    #[metamorphic(transform = |bag, x| (Bag(bag.0.into_iter().rev().collect()), x), observe = |bag| bag.total())]
    fn insert(&mut self, x: u8) {
        self.0.push(x);
    }

    #[metamorphic(transform = permute(), should_fail, seed = 1)]
    fn new(items: &[u8]) -> Self {
        Self(items.to_vec())
    }

    #[metamorphic(fixture(self = Self::new(&[1, 2, 3])), input = 3..99, transform = shift(1), relation = equal())]
    fn count_up_to(&self, limit: u8) -> usize {
        self.0.iter().filter(|&&x| x <= limit).count()
    }

    #[cfg(any())]
    #[metamorphic(transform = no_such_function)]
    fn absent(&self) -> u8 {}

    fn doubled(self) -> Self {
        Self(self.0.repeat(2))
    }
}

#[test]
fn a_method_s_tests_are_named_after_its_type() {
    assert_eq!(names("methods::Bag_total_metamorphic"), ["grows", "holds"]);
    assert!(names("methods::Bag_absent_metamorphic").is_empty());
    assert_eq!(shrunk("methods::Bag_new_metamorphic::permute"), "[0, 1] -> [1, 0]");
}

#[cfg_attr(test, mt_core::metamorphic)]
impl Add for Bag {
    type Output = u32;

    #[cfg_attr(test, mt_core::metamorphic(transform = swap_args()))]
    fn add(self, other: Self) -> Self::Output {
        self.total() + other.total()
    }
}

trait Measure {
    type Unit;

    fn measure(&self, unit: Self::Unit) -> usize;
}

#[metamorphic]
impl Measure for str {
    type Unit = char;

    #[metamorphic(transform = (permute(), identity()))]
    fn measure(&self, unit: Self::Unit) -> usize {
        self.matches(unit).count()
    }
}

#[derive(Clone, Debug, PartialEq, Generate)]
struct Stack<T>(Vec<T>);

#[metamorphic]
impl<T: Ord> Stack<T> {
    #[metamorphic(types(T = u8 | String), transform = |mut stack| { stack.0.reverse(); stack })]
    fn greatest(&self) -> Option<&T> {
        self.0.iter().max()
    }
}

#[derive(Debug, PartialEq)]
struct Word<'a>(&'a str);

#[metamorphic]
impl<'a> Word<'a> {
    #[metamorphic(transform = |text| format!("{text} more"))]
    fn first_of(text: &'a str) -> Self {
        Self(text.split(' ').next().unwrap_or(text))
    }
}

#[test]
fn trait_and_generic_implementations_are_tested_too() {
    assert_eq!(names("methods::Bag_add_metamorphic"), ["swap_args"]);
    assert_eq!(names("methods::str_measure_metamorphic"), ["holds"]);
    assert_eq!(names("methods::Stack_greatest_metamorphic"), ["holds_string", "holds_u8"]);
}
