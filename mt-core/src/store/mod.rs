//! Everything that outlives a run: saved cases, replay tokens and other files.

mod case_file;
mod case_store;
mod files;
mod target;
#[cfg(test)]
mod tests;
pub(crate) mod token;

pub(crate) use case_store::{CaseStore, FOLDER};
#[cfg(mt_coverage)]
pub(crate) use files::Journal;
pub(crate) use files::{file_name, write_beside_binary, write_result, write_whole};
pub use target::Build;
pub(crate) use target::Target;
