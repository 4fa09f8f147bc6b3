//! The parser of `#[metamorphic]`: gathers the attributes of an item, parses their keys, and
//! validates them against the function's signature.
//!
//! It serves `mt-macros`, which pins its version. It has no stable interface.

#![doc(hidden)]

extern crate proc_macro;

pub mod actions;
mod calling;
mod chain;
pub mod code;
mod defaults;
pub mod errors;
pub mod expr;
pub mod function;
pub mod gather;
pub mod item;
pub mod keys;
pub mod library;
pub mod model;
pub mod names;
pub mod order;
pub mod pattern;
pub mod read;
pub mod signature;
mod substitute;
mod suggest;
pub mod tokens;
mod valid;
mod value;
pub mod verbatim;
