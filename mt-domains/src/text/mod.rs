//! Changes of English text that keep its meaning, and relations for what models make of it.
//!
//! The kinds of change are those of Ribeiro, Wu, Guestrin and Singh, *Beyond accuracy: behavioral
//! testing of NLP models with CheckList* (2020). A text that one does not apply to stays as it is, so
//! that its case is trivial and counts for no rate.
//!
//! ```test_harness
//! use mt_core::metamorphic;
//! use mt_domains::text::{contractions, neutral_phrase, punctuation, swap_names, typo};
//!
//! #[metamorphic(defaults, input = none(), sources = ["Anna said it isn't good.", "Good, 3 times"])]
//! #[metamorphic(transform = [contractions(), neutral_phrase(), punctuation(), swap_names()])]
//! #[metamorphic(transform = typo(), should_fail)]
//! fn is_positive(review: &str) -> bool {
//!     review.to_lowercase().contains("good")
//! }
//! ```

mod relation;
mod transform;

pub use relation::{cosine, top_overlap};
pub use transform::{
    contractions, neutral_phrase, permute_lines, punctuation, swap_names, swap_numbers, typo,
};
