//! Compiles and runs the laws that `mt-discover` finds, in a package of their own.

mod failures;
mod keeping;
mod law_package;
mod library;
mod runner;

pub use keeping::{check_place, keep};
pub use law_package::LawPackage;
pub use library::Library;
pub use runner::{Budget, Runner};
