//! What each case executes, through `-C instrument-coverage` and no outside tool.

mod instrument;
mod map;
mod source;
mod survey;

pub use instrument::build;
pub use map::{CoverageMap, Line};
pub use survey::{Sample, survey};
