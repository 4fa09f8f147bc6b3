//! Ready metamorphic relations for classifiers, images and graphs, a feature each.
//!
//! | Feature and module | Input | Changes |
//! |---|---|---|
//! | `classifiers` | A training set and a row to classify | The eleven of Xie et al., with presets for k-nearest neighbours and naive Bayes |
//! | `images` | An `image::RgbImage` | Light, weather and the camera's pose |
//! | `graphs` | A `petgraph::Graph` | The numbering of nodes, and the order and direction of edges |
//!
//! No feature is on by default. Everything here is built on the public API of [`mt_core`], so it
//! also shows how to write such a library for a domain of your own.

#[cfg(feature = "classifiers")]
pub mod classifiers;
#[cfg(feature = "graphs")]
pub mod graphs;
#[cfg(feature = "images")]
pub mod images;

#[cfg(all(doctest, feature = "classifiers", feature = "graphs", feature = "images"))]
#[doc = include_str!("../../docs/domains.md")]
struct Manual;
