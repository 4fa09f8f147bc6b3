//! What the benchmarks share.

pub mod estimate;
pub mod peers;
pub mod table;
pub mod trials;
