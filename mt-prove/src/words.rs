//! Sets of names, written as one string so that a long one stays short.

pub(crate) fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}
