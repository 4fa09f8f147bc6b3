//! The eleven relations for supervised classifiers.
//!
//! They are those of Xie, Ho, Murphy, Kaiser, Xu and Chen, "Testing and validating machine learning
//! classifiers by metamorphic testing" (2011). Write a function that trains on a [`Dataset`] and
//! classifies its query, and apply a [`Change`]:
//!
//! ```test_harness
//! use mt_core::metamorphic;
//! use mt_domains::classifiers::{Change, Dataset, Label};
//!
//! #[metamorphic(given(change = one_of(Change::NEAREST_NEIGHBOURS)),
//!     transform = |data, #[output] label, #[rng] rng| change.apply(data, label, rng))]
//! fn nearest(data: &Dataset) -> Label {
//!     let distance = |row: &[f64]| -> f64 {
//!         row.iter().zip(data.query()).map(|(a, b)| (a - b).powi(2)).sum()
//!     };
//!     let rows = data.rows().iter().zip(data.labels());
//!     *rows.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))).unwrap().1
//! }
//! ```

mod change;
mod dataset;
mod generate;

pub use change::Change;
pub use dataset::{Dataset, Label};
