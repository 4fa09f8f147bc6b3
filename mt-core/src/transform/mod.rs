//! Transforms: the ways to derive a follow-up from a source.

mod actions;
mod items;
mod numeric;
mod sequence;
mod text;
mod value;

pub use actions::{do_and_undo, split_action, swap_commuting};
pub use items::{append, exclude, include, include_run, rename_items};
pub use numeric::{invert, negate, scale, scale_by, shift, shift_by};
pub(crate) use sequence::{Resizable, Sequence};
pub use sequence::{duplicate, permute, reverse, rotate};
pub use text::{
    lower_case, permute_words, prefix, random_case, rename_words, respace, suffix, upper_case,
};
pub use value::{Transform, identity, redraw, swap_args};
