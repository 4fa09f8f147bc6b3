//! The build and the schedule of `cargo mt fuzz`.

mod instrument;
mod schedule;

pub use instrument::build;
pub use schedule::{Fuzzed, Schedule};
