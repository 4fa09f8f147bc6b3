//! What each case executes, through `-C instrument-coverage` and no outside tool.

mod instrument;
mod map;
mod slices;
mod source;
mod survey;

pub use instrument::build;
pub use map::{Atlas, Line};
pub use slices::Explanation;
pub use survey::{Sample, survey};

/// The file in `target/mt` with the latest [`Explanation`]s.
pub const KEPT: &str = "explain.json";
