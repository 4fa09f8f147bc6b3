//! Relations: the ways in which outputs must agree.

mod approx;
mod degree;
mod distance;
mod distribution;
mod elements;
mod judgement;
mod order;
mod reordering;
mod sets;
mod value;

pub use approx::{approx, approx_abs, approx_rel, approx_ulps, converges};
pub use degree::Degree;
pub(crate) use distance::is_not_finite;
pub use distance::{Approx, Floats, Metric, farthest};
pub use distribution::same_distribution;
pub(crate) use elements::{Container, Elements, Overlap};
pub(crate) use judgement::{Detail, Weakness};
pub use judgement::{Judge, Judgement};
pub use order::{at_least, at_most, equal, greater, less, not_equal};
pub use reordering::reordered;
pub use sets::{
    complete, difference, disjoint, partition, same_elements, subsequence, subset, superset,
};
pub use value::Relation;
