//! Gathers independent errors, so that the user sees them together.

use std::fmt::Display;

use quote::ToTokens;
use syn::{Error, Result};

#[derive(Default)]
pub struct Errors(Option<Error>);

impl Errors {
    pub fn push(&mut self, error: Error) {
        match &mut self.0 {
            Some(earlier) => earlier.combine(error),
            None => self.0 = Some(error),
        }
    }

    pub fn at(&mut self, guilty: impl ToTokens, message: impl Display) {
        self.push(error_at(&guilty, &message));
    }

    /// The value of `result`, or `None` after keeping its error.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(error) => self.push(error),
        }
        None
    }

    pub fn finish(self) -> Result<()> {
        self.0.map_or(Ok(()), Err)
    }
}

pub fn fail<T>(guilty: impl ToTokens, message: impl Display) -> Result<T> {
    Err(error_at(&guilty, &message))
}

/// Behind `dyn`, so that it is compiled once and not for each kind of syntax.
fn error_at(guilty: &dyn ToTokens, message: &dyn Display) -> Error {
    Error::new_spanned(guilty, message)
}

/// The known word that `word` is probably a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut best = None;
    for known in known {
        let candidate = (edit_distance(word, known), known);
        if best.is_none_or(|best| candidate < best) {
            best = Some(candidate);
        }
    }
    let (distance, nearest) = best?;
    (distance <= 1 + word.len() / 4).then_some(nearest)
}

fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.bytes().enumerate() {
            let best = (diagonal + usize::from(x != y)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[b.len()]
}
