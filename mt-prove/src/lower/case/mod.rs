//! Lowers an attribute to one function that runs one case, and returns whether the relation held.
//!
//! It does what the code from `mt-macros` does, and in the same order: that decides which names a
//! key can see, which of two panics comes first, and the sequence of choices that replays a case.

mod code;
mod generators;
mod lookup;
mod order;
mod transforms;
mod verdict;
