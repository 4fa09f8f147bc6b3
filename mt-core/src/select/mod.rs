//! Chooses each source from several candidates, so that the sources of a run spread out.
//!
//! Faults tend to make whole regions of the input fail. A source far from those that have passed is
//! thus more likely to fail than one near them.

mod categories;
mod history;
mod rarity;
mod selection;
mod selector;
mod space;

pub use selection::{Selection, Strategy, adaptive, max_min, max_sum, random, uniform};
pub(crate) use selector::{Candidate, Selector};
