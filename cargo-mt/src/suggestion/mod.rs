//! The relations that the tests marked `suggest` find, and what they are worth.

mod ranking;
mod scratch;
mod search;

pub use ranking::rank;
pub use search::{Found, Suggestion, describe, search};
