//! Mutation analysis: `cargo-mutants` proposes the faults, and the relations alone judge them.

mod diff;
mod judge;
mod listing;
mod matrix;
mod planted;
mod reach;
mod schemata;
mod text;

pub use diff::check_diff;
pub use judge::Baseline;
pub use listing::{Mutant, NONE, list, require_tool};
pub use matrix::{Analysis, Share};
pub use planted::{MutantBuild, Planted, Tried};
pub use reach::Reach;
pub use text::describe;

/// The file in `target/mt` with the latest [`Analysis`].
pub const FILE_NAME: &str = "score.json";
