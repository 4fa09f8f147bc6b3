//! Searches for relations that a function obeys, and writes them as attributes.
//!
//! Imports run one way, and a search flows the same way:
//!
//! `value`, `codec`, `fields`, `outputs`, `inverses` (the function's types) → `edits`, `field_edits`,
//! `transforms`, `claims`, `guards` (what is tried) → `trial`, `trials` (one case) → `domain`, `hypothesis` → `confirm`,
//! `thresholds`, `laws` → `search` → `attribute` → `harness`
//!
//! Every function here is generic or `#[inline]`. Machine code is then made only in a crate that
//! uses `suggest`, and the others do not wait for it.

mod arithmetic;
mod attempts;
mod attribute;
mod claims;
mod codec;
mod confirm;
mod descriptor;
mod domain;
mod edits;
mod field_edits;
mod fields;
mod guards;
mod harness;
mod hypothesis;
mod inverses;
mod laws;
mod names;
mod outputs;
mod ranking;
mod search;
mod thresholds;
mod transforms;
mod trial;
mod trials;
mod value;

pub use codec::{AnyKind, Kind, VecKind};
pub use descriptor::{Assumption, SearchDescriptor};
pub use fields::{Access, Drawn, Field, Fields, OpaqueField, StructField, StructKind, VecField};
pub use harness::run;
pub use inverses::{Inverse, NoInverse, RoundTrip};
pub use outputs::{Abilities, Alike, Output, Unable, Unlike};
pub use trial::{Driver, SearchedFunction};
