//! The relations that the tests marked `suggest` find, and what they are worth.

mod copy;
mod ranking;
mod search;

pub use ranking::rank;
pub use search::{Found, Suggestion, search};
