//! The library's generators, transforms and relations.
//!
//! In the attribute these need no import, except inside a closure.
//!
//! | Kind | Names |
//! |---|---|
//! | Generators | [`any`], ranges, tuples, [`just`], [`one_of`], [`weighted`], [`vecs`], [`strings`], [`permutations`], [`all_floats`], [`recursive`], [`from_fn`], [`none`] |
//! | Transforms | [`permute`], [`reverse`], [`duplicate`], [`negate`], [`scale`], [`shift`], [`swap_args`], [`identity`] |
//! | Relations | [`equal`], [`approx`], [`at_least`], [`at_most`], [`converges`], [`same_elements`], [`subset`], [`superset`], [`disjoint`], [`partition`] |

#[cfg(feature = "arbitrary")]
pub use crate::generate::from_arbitrary;
#[cfg(feature = "proptest")]
pub use crate::generate::from_strategy;
pub use crate::generate::{
    all_floats, any, from_fn, just, none, one_of, permutations, range, recursive, strings, vecs,
    weighted,
};
pub use crate::relation::{
    approx, at_least, at_most, converges, disjoint, equal, partition, same_elements, subset,
    superset,
};
pub use crate::transform::{
    duplicate, identity, negate, permute, reverse, scale, shift, swap_args,
};
#[doc(no_inline)]
pub use crate::{
    Approx, Check, Degree, Generate, Generator, Relation, Rng, Settings, Transform, Verdict,
    assume, metamorphic,
};
