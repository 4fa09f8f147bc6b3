//! The library's generators, transforms and relations.
//!
//! In the attribute these need no import, except inside a closure.
//!
//! | Kind | Names |
//! |---|---|
//! | Generators | [`any`], ranges, tuples, [`just`], [`one_of`], [`weighted`], [`vecs`], [`unique`], [`walks`], [`strings`], `matching` (feature `regex`), [`permutations`], [`all_floats`], [`recursive`], [`frames`], [`from_fn`], [`none`] |
//! | Transforms of numbers | [`shift`], [`shift_by`], [`scale`], [`scale_by`], [`negate`], [`invert`] |
//! | of sequences | [`permute`], [`reverse`], [`rotate`], [`duplicate`], [`append`], [`include()`], [`include_run`], [`exclude`], [`rename_items`] |
//! | of text | [`upper_case`], [`lower_case`], [`random_case`], [`respace`], [`prefix`], [`suffix`], [`permute_words`], [`rename_words`] |
//! | of action lists | [`include()`], [`include_run`], [`do_and_undo`], [`swap_commuting`], [`split_action`] |
//! | of arguments | [`identity`], [`swap_args`], [`redraw`], tuples, [`then`](Transform::then) |
//! | Relations of values | [`equal`], [`not_equal`], [`at_least`], [`at_most`], [`greater`], [`less`] |
//! | of numbers | [`approx`], [`approx_abs`], [`approx_rel`], [`approx_ulps`], [`converges`], [`same_distribution`] |
//! | of collections | [`same_elements`], [`subset`], [`superset`], [`subsequence`], [`disjoint`], [`complete`], [`partition`], [`difference`] |
//! | For `expect` | [`reordered`] |
//! | Selections | [`random`], [`uniform`], [`adaptive`], [`max_min`], [`max_sum`] |
//! | Fixtures | [`shared`] |
//!
//! The bounds in their signatures are sealed. For other types, write a closure.
//!
//! | Bound | Types |
//! |---|---|
//! | `Numbers` | A primitive number, or any nesting of vectors, arrays, tuples and `Option` of one such type. `Signed` leaves out unsigned integers, and `Fractional` all integers |
//! | `Resizable` | `Vec`, `VecDeque`, `Box<[T]>` and `String` |
//! | `Sequence` | Those, arrays, and several arguments of one type |
//! | `Elements` | The standard collections, slices, arrays, `Option` and text, also behind a pointer |
//! | `Length` | A `usize`, or a range of them |
//! | `Pair` | Two arguments of one type |
//! | `Restored` | What an inverse returns: the source's type, or a `Result` or an `Option` of that. Its second parameter is always inferred |
//! | `Judge` | `bool`, `Result<(), E>`, [`Degree`] and `()` |

#[cfg(feature = "arbitrary")]
pub use crate::generate::from_arbitrary;
#[cfg(feature = "proptest")]
pub use crate::generate::from_strategy;
#[cfg(feature = "regex")]
pub use crate::generate::matching;
pub use crate::generate::{
    all_floats, any, frames, from_fn, just, none, one_of, permutations, range, recursive, strings,
    unique, vecs, walks, weighted,
};
pub use crate::relation::{
    approx, approx_abs, approx_rel, approx_ulps, at_least, at_most, complete, converges,
    difference, disjoint, equal, greater, less, not_equal, partition, reordered, same_distribution,
    same_elements, subsequence, subset, superset,
};
pub use crate::select::{adaptive, max_min, max_sum, random, uniform};
pub use crate::sharing::shared;
pub use crate::transform::{
    append, do_and_undo, duplicate, exclude, identity, include, include_run, invert, lower_case,
    negate, permute, permute_words, prefix, random_case, redraw, rename_items, rename_words,
    respace, reverse, rotate, scale, scale_by, shift, shift_by, split_action, suffix, swap_args,
    swap_commuting, upper_case,
};
#[doc(no_inline)]
pub use crate::{
    Approx, Check, Degree, Generate, Generator, Relation, Rng, Settings, Transform, Verdict,
    assume, metamorphic,
};
