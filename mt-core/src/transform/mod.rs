//! Transforms: the ways to derive a follow-up from a source.

mod numeric;
mod sequence;
mod value;

pub use numeric::{negate, scale, shift};
pub use sequence::{duplicate, permute, reverse};
pub use value::{Transform, identity, swap_args};
