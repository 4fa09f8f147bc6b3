//! Ready metamorphic relations for common kinds of subject, a feature each.
//!
//! | Feature and module | Input | Changes |
//! |---|---|---|
//! | `classifiers` | A training set and a row to classify | The eleven of Xie et al., with presets for k-nearest neighbours and naive Bayes |
//! | `images` | An `image::RgbImage` | Light, weather and the camera's pose |
//! | `graphs` | A `petgraph::Graph` | The numbering of nodes, and the order and direction of edges |
//! | `json` | A JSON document | Edits by pointer; outputs without their ids and times |
//! | `text` | English prose, or lines | Typos, contractions, names and numbers; relations of embeddings and rankings |
//! | `commands` | | Runs a child process under a time limit, and leaves nothing behind |
//! | `data` | | Named sources from CSV, JSON Lines or a folder |
//!
//! No feature is on by default. Everything here is built on the public API of [`mt_core`], so it
//! also shows how to write such a library for a domain of your own.

#[cfg(feature = "classifiers")]
pub mod classifiers;
#[cfg(feature = "commands")]
pub mod commands;
#[cfg(feature = "data")]
pub mod data;
#[cfg(feature = "graphs")]
pub mod graphs;
#[cfg(feature = "images")]
pub mod images;
#[cfg(feature = "json")]
pub mod json;
#[cfg(feature = "text")]
pub mod text;

#[cfg(all(doctest, feature = "classifiers", feature = "graphs", feature = "images"))]
#[doc = include_str!("../../docs/guide/domains.md")]
struct Manual;

#[cfg(all(doctest, feature = "data", feature = "text"))]
#[doc = include_str!("../../docs/guide/live.md")]
struct Live;
