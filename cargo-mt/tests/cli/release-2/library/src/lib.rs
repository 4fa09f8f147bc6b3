//! What the attribute and the library have gained. Most relations would fail if their key were ignored.

pub mod actions;
pub mod keys;
pub mod live;

#[cfg(test)]
mod values;
