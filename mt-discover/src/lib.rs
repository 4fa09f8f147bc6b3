//! Finds the laws of a crate's public API, and writes them as metamorphic tests.
//!
//! This is the logic of `cargo mt discover`. It starts no process, and its interface may change in
//! any release. Imports run one way, and the work flows the same way:
//!
//! `api` (what rustdoc says) → `instances`, `harm`, `calls` (what can be called) → `literals`,
//! `values` (what can be built) → `laws` → `suite`, `source` (the test file) → `program`, `findings`
//!
//! The folder `support` is no module. Its text goes into each test file.

mod api;
mod calls;
mod findings;
mod harm;
mod instances;
mod laws;
mod literals;
mod program;
mod suite;
mod test_file;
mod values;
mod wrappers;

pub use api::Api;
pub use calls::Omission;
pub use findings::{Checked, Failure, Finding, Row, Verdict, findings, rows};
pub use laws::{Law, Tier};
pub use suite::{Part, Suite};
pub use test_file::{HEADER, Mark, Purpose, TRACE, TestFile};
