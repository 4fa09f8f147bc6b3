//! Generators: the ways to make a source.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod collections;
mod combinators;
mod defaults;
mod generator;
mod numbers;
#[cfg(feature = "proptest")]
mod proptest;
mod recursion;

#[cfg(feature = "arbitrary")]
pub use self::arbitrary::from_arbitrary;
#[cfg(feature = "proptest")]
pub use self::proptest::from_strategy;
pub use collections::{permutations, strings, vecs};
pub use combinators::{just, none, one_of, weighted};
pub use generator::{Boxed, Generate, Generator, any, from_fn};
pub use numbers::{all_floats, range};
pub use recursion::{derived, recursive, variant};
