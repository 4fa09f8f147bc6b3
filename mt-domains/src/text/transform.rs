//! Transforms of prose, and of lines.

use std::ops::Range;

use mt_core::prelude::*;

/// Those that have one meaning. `it's` may be `it has`, so `'s` and `'d` are never expanded.
const CONTRACTIONS: [(&str, &str); 20] = [
    ("are not", "aren't"),
    ("cannot", "can't"),
    ("could not", "couldn't"),
    ("did not", "didn't"),
    ("do not", "don't"),
    ("does not", "doesn't"),
    ("had not", "hadn't"),
    ("has not", "hasn't"),
    ("have not", "haven't"),
    ("i am", "i'm"),
    ("i will", "i'll"),
    ("is not", "isn't"),
    ("should not", "shouldn't"),
    ("they are", "they're"),
    ("was not", "wasn't"),
    ("we are", "we're"),
    ("were not", "weren't"),
    ("will not", "won't"),
    ("would not", "wouldn't"),
    ("you are", "you're"),
];

/// A name gives way to one of its own list, so that the pronouns still fit. None is also a common word.
const NAMES: [&[&str]; 2] = [
    &[
        "Aisha",
        "Alice",
        "Anna",
        "Elizabeth",
        "Emily",
        "Emma",
        "Fatima",
        "Jennifer",
        "Jessica",
        "Laura",
        "Linda",
        "Maria",
        "Mary",
        "Mei",
        "Olga",
        "Priya",
        "Sarah",
        "Sofia",
        "Susan",
        "Yuki",
    ],
    &[
        "Ahmed", "Carlos", "Daniel", "David", "Hiroshi", "Ivan", "James", "John", "Joseph",
        "Kwame", "Luis", "Michael", "Omar", "Paul", "Peter", "Raj", "Richard", "Robert", "Thomas",
        "William",
    ],
];

const NEUTRAL_PHRASES: [&str; 6] = [
    "This was on a Tuesday.",
    "I am writing this in the evening.",
    "That is all.",
    "Sent from my phone.",
    "See the note above.",
    "This is my second message.",
];

/// Exchanges two neighbouring letters of a word.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::typo};
/// assert_eq!(from_fn(|rng| typo().apply("I see".into(), rng)).samples(1).next().unwrap(), "I ese");
/// ```
pub fn typo() -> Transform<String> {
    Transform::new(|text: String, rng| {
        let mut letters = Vec::from_iter(text.chars());
        let is_pair = |&at: &usize| {
            letters[at - 1] != letters[at] && letters[at - 1..=at].iter().all(|c| c.is_alphabetic())
        };
        if let Some(at) = pick(Vec::from_iter((1..letters.len()).filter(is_pair)), rng) {
            letters.swap(at - 1, at);
        }
        letters.into_iter().collect()
    })
}

/// Contracts one phrase, such as `is not`, or writes one contraction out.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::contractions};
/// let changed = |text: &str| from_fn(|rng| contractions().apply(text.into(), rng)).samples(1).next().unwrap();
/// assert_eq!([changed("Don’t go"), changed("It is not. This notes")], ["Do not go", "It isn't. This notes"]);
/// ```
pub fn contractions() -> Transform<String> {
    Transform::new(|text: String, rng| {
        let (lower, mut edits) = (text.to_ascii_lowercase(), Vec::new());
        for (long, short) in CONTRACTIONS {
            for (from, to) in [
                (long.to_owned(), short),
                (short.to_owned(), long),
                (short.replace('\'', "’"), long),
            ] {
                edits.extend(places(&lower, &from).map(|place| (place, to)));
            }
        }
        match pick(edits, rng) {
            // Both forms start with the same letter, whose case stays.
            Some((place, to)) => [&text[..=place.start], &to[1..], &text[place.end..]].concat(),
            None => text,
        }
    })
}

/// Takes the full stops and exclamation marks off the end, or adds a full stop where there is no mark.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::punctuation};
/// let changed = |text: &str| from_fn(|rng| punctuation().apply(text.into(), rng)).samples(1).next().unwrap();
/// assert_eq!(["Fine!!", "Fine\n", "Fine?"].map(changed), ["Fine", "Fine.\n", "Fine?"]);
/// ```
pub fn punctuation() -> Transform<String> {
    Transform::new(|text: String, _| {
        let (words, space) = text.split_at(text.trim_end().len());
        let stop = if words.ends_with(char::is_alphanumeric) { "." } else { "" };
        [words.trim_end_matches(['.', '!']), stop, space].concat()
    })
}

/// Replaces one of 40 common first names, wherever it stands, by another that the text does not have.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::swap_names};
/// let text = from_fn(|rng| swap_names().apply("Anna, Annan, Anna".into(), rng)).samples(1).next().unwrap();
/// let names = Vec::from_iter(text.split(", "));
/// assert!(names[0] != "Anna" && names[1] == "Annan" && names[2] == names[0]);
/// ```
pub fn swap_names() -> Transform<String> {
    Transform::new(|text: String, rng| {
        let mut swaps = Vec::new();
        for list in NAMES {
            let (present, absent): (Vec<_>, Vec<_>) =
                list.iter().partition(|name| places(&text, name).next().is_some());
            swaps.extend(present.iter().flat_map(|&from| absent.iter().map(move |&to| (from, to))));
        }
        pick(swaps, rng).map_or(text.clone(), |(from, to)| replaced(&text, from, to))
    })
}

/// Replaces one whole number from 2 up, wherever it stands, by another that is within about a fifth of it.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::swap_numbers};
/// let text = from_fn(|rng| swap_numbers().apply("1 A4 in 2 days".into(), rng)).samples(1).next().unwrap();
/// assert_eq!(text, "1 A4 in 3 days");
/// ```
pub fn swap_numbers() -> Transform<String> {
    Transform::new(|text: String, rng| {
        let words =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.starts_with('0'));
        let numbers = words
            .filter_map(|word| word.parse::<u32>().ok())
            .filter(|&number| number > 1 && places(&text, &number.to_string()).next().is_some());
        let Some(number) = pick(numbers.collect(), rng).map(u64::from) else { return text };
        let step = rng.draw(1..=(number / 5).max(1));
        let other =
            if number - step > 1 && rng.draw(any()) { number - step } else { number + step };
        replaced(&text, &number.to_string(), &other.to_string())
    })
}

/// Adds a sentence that voices no opinion, before the text or after it.
pub fn neutral_phrase() -> Transform<String> {
    Transform::new(|text: String, rng| match rng.draw((one_of(NEUTRAL_PHRASES), any())) {
        (phrase, false) => format!("{text} {phrase}"),
        (phrase, true) => format!("{phrase} {text}"),
    })
}

/// Permutes the lines. Their ends stay where they are.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::text::permute_lines};
/// assert_eq!(from_fn(|rng| permute_lines().apply("a\r\nb".into(), rng)).samples(1).next().unwrap(), "b\r\na");
/// ```
pub fn permute_lines() -> Transform<String> {
    Transform::new(|text: String, rng| {
        let ends =
            text.split_inclusive('\n').zip(text.lines()).map(|(whole, line)| &whole[line.len()..]);
        let lines = permute().apply(Vec::from_iter(text.lines().map(String::from)), rng);
        let ended = |(line, end): (String, &str)| match end {
            // An empty line needs an end, or it would be none.
            "" if line.is_empty() => "\n".into(),
            // Else its last character would become a part of its end.
            "\n" if line.ends_with('\r') => line + "\r\n",
            _ => line + end,
        };
        lines.into_iter().zip(ends).map(ended).collect()
    })
}

fn pick<T: Clone + 'static>(options: Vec<T>, rng: &mut Rng) -> Option<T> {
    (!options.is_empty()).then(|| rng.draw(one_of(options)))
}

/// Where `words` stands, and not as a part of other words, or of a number such as 1.5 or 9:30.
fn places<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_whole = |place: &Range<usize>| {
        !continues(words.chars().next(), text[..place.start].chars().rev())
            && !continues(words.chars().last(), text[place.end..].chars())
    };
    text.match_indices(words).map(|(start, _)| start..start + words.len()).filter(is_whole)
}

/// Whether a word or a number goes on past its `edge`, into the characters `beyond` that.
fn continues(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    match beyond.next() {
        Some('.' | ',' | ':') => {
            [edge, beyond.next()].iter().all(|it| it.is_some_and(char::is_numeric))
        }
        next => next.is_some_and(char::is_alphanumeric),
    }
}

fn replaced(text: &str, from: &str, to: &str) -> String {
    let mut result = text.to_owned();
    for place in Vec::from_iter(places(text, from)).into_iter().rev() {
        result.replace_range(place, to);
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow_ups(transform: Transform<String>, text: &str) -> Vec<String> {
        from_fn(|rng| transform.apply(text.into(), rng)).samples(1).take(20).collect()
    }

    #[test]
    fn a_part_of_a_number_is_never_swapped() {
        let texts = follow_ups(swap_numbers(), "1.2 of 2,900 at 9:30, times 2.");
        assert_eq!(texts, ["1.2 of 2,900 at 9:30, times 3."; 20]);
    }

    #[test]
    fn permuted_lines_keep_a_carriage_return_of_their_own() {
        for text in follow_ups(permute_lines(), "b\na\r") {
            assert_eq!(Vec::from_iter(text.lines()), ["a\r", "b"]);
        }
    }
}
