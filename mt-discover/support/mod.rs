//! What the laws are written with. It is the same for every crate.

mod calls;
mod checks;
mod helpers;
mod iterators;
mod primitives;
mod programs;
mod scripts;

pub(crate) use self::calls::call;
pub use self::calls::{Call, Expression, Kind, Parameter, Room, Size, Value, put, take};
pub use self::checks::{agree, assert_same, finite, or_skip};
pub use self::helpers::{attempt, list, show, sorted, writes};
pub use self::iterators::{Checks, Moves};
pub use self::primitives::vector;
pub use self::programs::{Program, up_to};
pub use self::scripts::{Exercise, Queries, Uses};
