//! The latest releases of widely used crates.
//!
//! The attributes under `cfg_attr` were printed by `cargo mt suggest`. The others were written.

#![cfg(test)]

mod collections;
mod confirmed;
mod numbers;
mod text;
mod time;
