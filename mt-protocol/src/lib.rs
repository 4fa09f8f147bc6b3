//! What `cargo-mt` and the tests of `mt-core` say to each other.
//!
//! `cargo mt` finds a test by its [label](mod@label), starts it with a [`Task`] and other
//! [variables](variable), and reads the [files](mod@file) that it writes.
//!
//! The two pin this crate's version, so its Rust interface is not stable. They are installed apart,
//! so its text is: add tasks, labels and fields, and change none. A change that an older reader
//! would misread needs a new [`Format`].
//!
//! Every user of `mt-core` compiles this crate, which is why it has no dependencies.

pub mod file;
pub mod fuzzing;
pub mod label;
pub mod listing;
#[cfg(any(mt_prove, feature = "reading"))]
pub mod proving;
pub mod survey;
pub mod variable;

mod format;
mod json;
mod task;

pub use format::{Format, FormatMismatch};
pub use json::Json;
pub use task::{Task, UnknownTask};

/// How the lines start in which a slow test says, on standard error, how far it has come.
#[inline]
pub fn progress_line(test: &str) -> String {
    format!("running {test}: ")
}
