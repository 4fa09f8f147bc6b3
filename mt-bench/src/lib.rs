//! What the benchmarks share.

pub mod peers;
pub mod table;
