//! Metamorphic testing: state how a function's outputs must relate, and `cargo test` looks for a
//! counterexample.
//!
//! A relation needs no expected value. The function runs on a *source* input, a *transform* derives
//! a *follow-up* input, the function runs again, and the two outputs must stand in a *relation*.
//!
//! ```
//! #[cfg_attr(test, mt_core::metamorphic(transform = permute(), relation = approx(1e-9)))]
//! #[cfg_attr(test, mt_core::metamorphic(transform = scale(2.0), expect = |n| 2.0 * n, relation = approx(1e-9)))]
//! pub fn norm(xs: &[f64]) -> f64 {
//!     xs.iter().map(|x| x * x).sum::<f64>().sqrt()
//! }
//! # assert_eq!(norm(&[3.0, 4.0]), 5.0);
//! ```
//!
//! `cargo test` now runs `norm_metamorphic::permute` and `norm_metamorphic::scale`.
//!
//! - [`metamorphic`] describes the attribute's keys.
//! - [`actions`] turns the methods of a stateful type into values.
//! - [`prelude`] holds the generators, transforms and relations.
//! - [`Generate`], [`Generator`], [`Transform`], [`Relation`] and [`Approx`] extend them.
//! - [`Check`] builds a relation without the attribute, and [`registry`] lists those with it.

#[macro_use]
mod symbolic;
#[macro_use]
mod tuples;

mod attachment;
mod check;
mod choices;
mod counters;
mod debug_text;
mod digest;
mod environment;
mod equality;
mod execute;
mod fallible;
mod generate;
mod harness;
mod hints;
mod invocation;
mod mutate;
mod named;
mod outcome;
mod panics;
#[cfg(mt_record)]
#[doc(hidden)]
mod recording;
mod relation;
mod report;
mod returned;
mod reusable;
mod search;
mod select;
mod settings;
mod sharing;
mod shrink;
mod sorting;
mod source;
mod statistics;
mod stderr;
mod store;
#[doc(hidden)]
mod suggest;
mod transform;
mod warning;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
pub mod prelude;
pub mod registry;

pub use attachment::attach;
pub use check::Check;
pub use choices::Rng;
pub use execute::Verdict;
pub use generate::{Boxed, Generate, Generator};
pub use hints::{reached, target};
pub use named::Named;
pub use outcome::Outcome;
pub use panics::assume;
pub use relation::{Approx, Degree, Metric, Relation};
pub use returned::Returned;
pub use select::Selection;
pub use settings::Settings;
pub use transform::Transform;

/// Derives [`Approx`](trait@Approx) field by field. Different variants are infinitely far apart.
///
/// `#[approx(crate = path)]` on the type names a renamed dependency.
///
/// ```
/// use mt_core::{Approx, Metric};
///
/// #[derive(Approx)]
/// struct Fit { slope: f64, label: String }
///
/// let fit = |slope| Fit { slope, label: "line".into() };
/// assert_eq!(fit(0.5).distance(&fit(0.75), Metric::Absolute), 0.25);
/// ```
pub use mt_macros::Approx;

/// Derives [`Generate`](trait@Generate), so that [`any()`](prelude::any) makes the type.
///
/// `#[generate(G)]` on a field draws it from the generator `G`, which sees the names of the
/// [`prelude`]. `#[generate(skip)]` on a variant leaves it out. `#[generate(crate = path)]` on the
/// type names a renamed dependency.
///
/// A recursive type nests at most 12 deep, and shrinks to its subtrees.
///
/// ```
/// use mt_core::prelude::*;
///
/// #[derive(Generate)]
/// enum Expr {
///     Add(Box<Expr>, Box<Expr>),
///     Digit(#[generate(0..10)] u8),
/// }
///
/// assert!(any::<Expr>().samples(1).take(50).all(|e| !matches!(e, Expr::Digit(10..))));
/// ```
pub use mt_macros::Generate;

#[doc = include_str!("actions.md")]
pub use mt_macros::actions;

#[doc = include_str!("attribute.md")]
pub use mt_macros::metamorphic;
