//! Transforms of text.
//!
//! Each is generic or `#[inline]`, so that only a crate that uses it pays for its machine code.

use std::collections::{HashMap, HashSet};

use super::value::Transform;
use crate::generate::{Generator, any, strings, vecs};

/// Turns letters to upper case.
///
/// Like the other changes of case, it leaves alone the letters that would not come back, such as
/// `ß` and `ı`, and the Greek sigma, whose lower case depends on its place.
///
/// ```
/// # use mt_core::prelude::*;
/// let folded = |text: String| text.to_lowercase();
/// assert_eq!(Check::new(any(), upper_case(), folded, equal()).run().verdict(), Verdict::Held);
/// ```
#[inline]
pub fn upper_case() -> Transform<String> {
    Transform::new(|text: String, _| text.chars().map(|c| cases_of(c)[1]).collect())
}

/// Turns letters to lower case.
///
/// ```
/// # use mt_core::prelude::*;
/// let folded = |text: String| text.to_uppercase();
/// assert_eq!(Check::new(any(), lower_case(), folded, equal()).run().verdict(), Verdict::Held);
/// ```
#[inline]
pub fn lower_case() -> Transform<String> {
    Transform::new(|text: String, _| text.chars().map(|c| cases_of(c)[0]).collect())
}

/// Changes the case of some letters.
///
/// ```
/// # use mt_core::prelude::*;
/// let folded = |text: String| text.to_lowercase();
/// assert_eq!(Check::new(any(), random_case(), folded, equal()).run().verdict(), Verdict::Held);
/// ```
#[inline]
pub fn random_case() -> Transform<String> {
    Transform::new(|text: String, rng| {
        let flips = rng.draw(vecs(any::<bool>(), text.chars().count()));
        let flip = |(c, flips): (char, bool)| match cases_of(c) {
            [lower, upper] if flips => {
                if c == lower {
                    upper
                } else {
                    lower
                }
            }
            _ => c,
        };
        text.chars().zip(flips).map(flip).collect()
    })
}

/// The lower and the upper case of a letter, where each is the only other case of the other.
#[inline]
fn cases_of(c: char) -> [char; 2] {
    let (lower, upper) =
        (c.to_lowercase().next().unwrap_or(c), c.to_uppercase().next().unwrap_or(c));
    let is_pair = lower.to_uppercase().eq([upper])
        && upper.to_lowercase().eq([lower])
        && [lower, upper].contains(&c);
    if is_pair && lower != 'σ' { [lower, upper] } else { [c, c] }
}

/// Replaces the whitespace between words with other spaces, tabs and line ends, and changes that at
/// both ends.
///
/// ```
/// # use mt_core::prelude::*;
/// let words = |text: String| text.split_whitespace().count();
/// assert_eq!(Check::new(any(), respace(), words, equal()).run().verdict(), Verdict::Held);
/// ```
#[inline]
pub fn respace() -> Transform<String> {
    let (margin, gap) = (strings(" \t\n", 0..=2), strings(" \t\n", 1..=3));
    Transform::new(move |text: String, rng| {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (before, after) = rng.draw((&margin, &margin));
        let gaps = rng.draw(vecs(&gap, words.len().saturating_sub(1))).into_iter().chain([after]);
        words.into_iter().zip(gaps).fold(before, |text, (word, gap)| text + word + &gap)
    })
}

/// Puts drawn text in front.
///
/// ```
/// # use mt_core::prelude::*;
/// let number = |digits: String| digits.parse::<u64>();
/// let outcome = Check::new(strings("0123456789", 1..9), prefix(just("00")), number, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn prefix(affix: impl Generator<Value: AsRef<str>> + 'static) -> Transform<String> {
    Transform::new(move |text: String, rng| rng.draw(&affix).as_ref().to_owned() + &text)
}

/// Puts drawn text behind.
///
/// ```
/// # use mt_core::prelude::*;
/// let trimmed = |text: String| text.trim().to_owned();
/// let outcome = Check::new(any(), suffix(strings(" \n", 1..3)), trimmed, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn suffix(affix: impl Generator<Value: AsRef<str>> + 'static) -> Transform<String> {
    Transform::new(move |text: String, rng| text + rng.draw(&affix).as_ref())
}

/// Shuffles the words, and leaves the whitespace between them where it is.
///
/// ```
/// # use mt_core::prelude::*;
/// let longest = |text: String| text.split_whitespace().map(str::len).max();
/// assert_eq!(Check::new(any(), permute_words(), longest, equal()).run().verdict(), Verdict::Held);
/// ```
#[inline]
pub fn permute_words() -> Transform<String> {
    Transform::new(|text: String, rng| {
        let mut pieces = runs(&text, char::is_whitespace);
        let words: Vec<usize> =
            (0..pieces.len()).filter(|&at| !pieces[at].starts_with(char::is_whitespace)).collect();
        rng.shuffle(words.len(), true, |a, b| pieces.swap(words[a], words[b]));
        pieces.concat()
    })
}

/// Renames consistently: each identifier but those in `keep` becomes a new one, of lower-case
/// letters, that the text does not have yet.
///
/// An identifier is a run of letters, digits and `_` that does not start with a digit.
///
/// ```
/// # use mt_core::prelude::*;
/// let declarations = |code: String| code.split(' ').filter(|&word| word == "let").count();
/// let programs = vecs(one_of(["let", "x", "y", "=", "1"]), ..).map(|words| words.join(" "));
/// let outcome = Check::new(programs, rename_words(["let"]), declarations, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn rename_words(keep: impl IntoIterator<Item: Into<String>>) -> Transform<String> {
    let keep: HashSet<String> = keep.into_iter().map(Into::into).collect();
    let names = strings("abcdefghijklmnopqrstuvwxyz", 1..=8);
    Transform::new(move |text: String, rng| {
        let pieces = runs(&text, |c| c.is_alphanumeric() || c == '_');
        let mut taken: HashSet<String> = pieces.iter().map(|&piece| piece.to_owned()).collect();
        let mut renamed: HashMap<&str, String> = HashMap::new();
        let mut result = String::new();
        for piece in pieces {
            let is_renamed =
                piece.starts_with(|c: char| c.is_alphabetic() || c == '_') && !keep.contains(piece);
            result += if is_renamed {
                renamed.entry(piece).or_insert_with(|| {
                    let mut name = rng.draw(&names);
                    while keep.contains(&name) || !taken.insert(name.clone()) {
                        name.push('a');
                    }
                    name
                })
            } else {
                piece
            };
        }
        result
    })
}

/// Cuts the text wherever `class` changes.
fn runs(text: &str, class: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut rest, mut runs) = (text, Vec::new());
    while let Some(first) = rest.chars().next() {
        let (run, after) =
            rest.split_at(rest.find(|c| class(c) != class(first)).unwrap_or(rest.len()));
        runs.push(run);
        rest = after;
    }
    runs
}
