//! Compiles and runs the laws that `mt-discover` finds, in a package of their own.

mod failures;
mod keeping;
mod library;
mod runner;
mod scratch;

pub use keeping::{check_place, keep};
pub use library::Library;
pub use runner::{Budget, Runner};
pub use scratch::Scratch;
