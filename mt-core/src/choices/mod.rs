//! The record of every random decision in a case.
//!
//! A generator proposes a value from the sampler, and the [`Rng`] either lets it pass, records
//! it, or overrides it from an earlier record. The record nests as the draws did, so an edit to one
//! part of it never shifts the meaning of another.

mod bits;
pub(crate) mod chars;
mod choice;
mod encoder;
mod enumeration;
mod float;
mod nesting;
mod rng;
mod sampler;
mod simplicity;
#[cfg(mt_prove)]
mod symbols;
mod tape;
pub(crate) mod text;

pub(crate) use bits::{Bias, Bits, Stream, StreamPosition};
#[cfg(feature = "proptest")]
use choice::Foreign;
pub(crate) use choice::{Choice, Integer, Lengths, Recipe, Role, Supply};
pub use encoder::Encoder;
pub(crate) use float::{Float, FloatDomain};
pub(crate) use rng::Frame;
pub use rng::Rng;
pub use sampler::Literals;
