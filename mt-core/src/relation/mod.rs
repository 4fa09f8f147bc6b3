//! Relations: the ways in which outputs must agree.

mod approx;
mod degree;
mod distance;
mod elements;
mod judgement;
mod order;
mod sets;
mod value;

pub use approx::{approx, converges};
pub use degree::Degree;
pub use distance::{Approx, Metric, farthest};
pub(crate) use judgement::Detail;
pub use judgement::{Judge, Judgement};
pub use order::{at_least, at_most, equal};
pub use sets::{disjoint, partition, same_elements, subset, superset};
pub use value::Relation;
