//! Formulas over unbounded integers, shared and simplified as they are built.
//!
//! No term knows a Rust type. `a + b` on `u8` is the exact sum, and its overflow is a comparison
//! with 255. Each term has an interval, which settles most such comparisons without a solver.

mod arithmetic;
mod build;
mod congruence;
mod interval;
mod logic;
mod model;
mod store;

pub(crate) use arithmetic::Op;
pub(crate) use interval::{Interval, Width};
pub(crate) use model::Model;
pub(crate) use store::{Node, Term, Terms, Variable};
