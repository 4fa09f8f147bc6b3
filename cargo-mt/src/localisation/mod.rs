//! Where the fault behind a failure is likely to be.

mod cases;
mod explanation;
mod mending;
mod ranking;
mod text;

pub use cases::Collector;
pub use explanation::Explanation;
pub use mending::add_mends;
pub use text::describe;

/// The file in `target/mt` with the latest [`Explanation`]s.
pub const FILE_NAME: &str = "explain.json";
