//! What each case executes, through `-C instrument-coverage` and no outside tool.

mod instrument;
mod map;
mod slices;
mod source;
mod survey;

pub use instrument::build;
pub use map::{CoverageMap, Line};
pub use slices::Explanation;
pub use survey::{Sample, survey};

/// The file in `target/mt` with the latest [`Explanation`]s.
pub const FILE_NAME: &str = "explain.json";
