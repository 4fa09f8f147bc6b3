//! Marks the parts of one value that another lacks.

use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// After this long, a diff makes do with marking more than it must.
const TIME_LIMIT: Duration = Duration::from_millis(500);

/// A longer piece keeps only this many characters at each end. The result file has all of it.
const KEPT_ENDS: usize = 400;
const MAX_PIECES: usize = 1000;

#[derive(Debug, PartialEq, Serialize)]
pub struct Piece {
    text: String,
    differs: bool,
}

pub fn marked(text: &str, other: &str) -> Vec<Piece> {
    let (own, theirs) = (words(text), words(other));
    let changes = capture_diff_slices_deadline(
        Algorithm::Myers,
        &own,
        &theirs,
        Some(Instant::now() + TIME_LIMIT),
    );
    let pieces = changes
        .iter()
        .map(|change| change.as_tag_tuple())
        .filter(|(_, range, _)| !range.is_empty());
    let mut pieces: Vec<Piece> = pieces
        .map(|(tag, range, _)| Piece {
            text: elided(&own[range].concat()),
            differs: tag != DiffTag::Equal,
        })
        .collect();
    if pieces.len() > MAX_PIECES {
        pieces.splice(MAX_PIECES.., [Piece { text: " … ".into(), differs: false }]);
    }
    pieces
}

/// Each name or number, and each other character.
fn words(text: &str) -> Vec<&str> {
    let is_inner = |c: char| c.is_alphanumeric() || "_.-".contains(c);
    let pieces = text.split_inclusive(|c| !is_inner(c));
    let words = pieces.flat_map(|piece| {
        <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(|c| !is_inner(c)).len()))
    });
    words.filter(|word| !word.is_empty()).collect()
}

fn elided(text: &str) -> String {
    let (head, tail) =
        (text.char_indices().nth(KEPT_ENDS), text.char_indices().nth_back(KEPT_ENDS));
    match head.zip(tail) {
        Some(((head, _), (tail, _))) if head + KEPT_ENDS < tail => {
            format!("{} … {}", &text[..head], &text[tail..])
        }
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_marked_and_nothing_is_lost() {
        let pieces = marked("[10, -2.5, 7]", "[10, 2.5, 7]");
        assert_eq!(
            Vec::from_iter(pieces.iter().map(|piece| (&*piece.text, piece.differs))),
            [("[10, ", false), ("-2.5", true), (", 7]", false)]
        );
    }
}
