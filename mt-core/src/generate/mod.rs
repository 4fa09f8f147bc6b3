//! Generators: the ways to make a source.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod collections;
mod combinators;
mod content;
mod defaults;
mod dependent;
mod frames;
mod generator;
#[cfg(feature = "serde_json")]
mod json;
mod numbers;
#[cfg(feature = "proptest")]
mod proptest;
mod recursion;
#[cfg(feature = "regex")]
mod regex;

#[cfg(feature = "arbitrary")]
pub use self::arbitrary::from_arbitrary;
#[cfg(feature = "proptest")]
pub use self::proptest::from_strategy;
#[cfg(feature = "regex")]
pub use self::regex::matching;
pub use collections::{permutations, strings, vecs};
pub use combinators::{just, none, one_of, weighted};
pub(crate) use content::draw_content;
pub use content::{DefaultGenerator, draw_field, encode_field, encode_source};
pub use dependent::{unique, walks};
pub use frames::frames;
pub use generator::{Boxed, Generate, Generator, any, from_fn, invertible};
pub use numbers::{all_floats, range};
pub use recursion::{derived, encode_variant, recursive, variant};
