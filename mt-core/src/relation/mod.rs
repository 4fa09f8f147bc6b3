//! Relations: the ways in which outputs must agree.

mod approx;
mod distance;
mod elements;
mod judgement;
mod order;
mod sets;
mod value;

pub use approx::{approx, converges};
pub use distance::{Approx, Metric, farthest};
pub use judgement::{Judge, Judgement};
pub use order::{at_least, at_most, equal};
pub use sets::{disjoint, partition, same_elements, subset, superset};
pub use value::Relation;
