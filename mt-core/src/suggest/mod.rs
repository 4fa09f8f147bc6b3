//! Searches for relations that a function obeys, and writes them as attributes.
//!
//! Imports run one way, and a search flows the same way:
//!
//! `value`, `codec`, `outputs` (the function's types) → `transforms`, `claims`, `guards` (what is
//! tried) → `trial`, `lab` (one case) → `domain`, `lead` → `confirm`, `steps` → `search` → `attribute` → `harness`
//!
//! Every function here is generic or `#[inline]`. Machine code is then made only in a crate that
//! uses `suggest`, and the others do not wait for it.

mod arithmetic;
mod attribute;
mod candidates;
mod claims;
mod codec;
mod confirm;
mod domain;
mod guards;
mod harness;
mod inquiry;
mod lab;
mod lead;
mod names;
mod outputs;
mod ranking;
mod search;
mod steps;
mod transforms;
mod trial;
mod value;
mod watch;

pub use codec::{AnyKind, Kind, VecKind};
pub use harness::run_test;
pub use inquiry::{Assumption, Inquiry};
pub use outputs::{Abilities, Alike, Output, Unable, Unlike};
pub use trial::{Driver, Subject};
