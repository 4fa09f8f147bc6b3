//! The relations that the tests marked `suggest` find, and what they are worth.

mod pasting;
mod ranking;
mod search;

pub use ranking::rank;
pub use search::{Found, Suggestion, describe, search};
