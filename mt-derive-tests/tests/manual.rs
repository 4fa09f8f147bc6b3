//! The manual's Rust blocks, as the build script gathered them.

include!(concat!(env!("OUT_DIR"), "/manual.rs"));
