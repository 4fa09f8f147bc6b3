//! Splits the text of a small language into tokens.
//!
//! Letter case means nothing in the language, and no token or comment goes past the end of its line.
//! So neither case, nor space between the tokens, nor a second text after the first changes them.

use mt_core::metamorphic;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `if`, `then` or `else`.
    Keyword,
    /// Letters, digits and underscores, from a letter or an underscore on.
    Name,
    /// `12`, `1.5`, `1e9` or `0xff`.
    Number,
    /// In double quotes, where a backslash escapes the next character.
    Text,
    /// One sign, or one of the pairs such as `<=`.
    Operator,
    /// Anything else, and a text or a comment that is not closed.
    Error,
}

/// The kind and the text of each token, in small letters.
#[metamorphic(name = capitals, input = texts(), transform = upper_case(),
    categories(comments = comments, quotes = quotes, numbers = numbers, ending = ending, lines = lines))]
#[metamorphic(name = one_on_each_line, input = texts(),
    transform = |_, #[output] tokens| tokens.into_iter().map(|(_, text)| text + "\n").collect(),
    categories(comments = comments, quotes = quotes, numbers = numbers, ending = ending, lines = lines))]
#[metamorphic(name = two_texts, input = texts(), combine = |a, b| a + "\n" + &b, expect = |a, b| [a, b].concat(),
    categories(comments = comments, quotes = quotes, numbers = numbers, ending = ending, lines = lines))]
#[metamorphic(name = other_digits, input = texts(), transform = |text| text.replace('1', "9").replace('2', "8"),
    observe = |tokens| Vec::from_iter(tokens.into_iter().map(|(kind, text)| (kind, text.len()))),
    categories(comments = comments, quotes = quotes, numbers = numbers, ending = ending, lines = lines))]
pub fn tokenize(text: &str) -> Vec<(Kind, String)> {
    let text: Vec<char> = text.chars().collect();
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let line_end = at + run(&text[at..], |c| c != '\n');
        let (kind, len) = next(&text[at..line_end]);
        if let Some(kind) = kind {
            tokens.push((kind, String::from_iter(&text[at..at + len]).to_lowercase()));
        }
        at += len;
    }
    tokens
}

/// The kind and the length of what the rest of a line starts with. Space and comments have no kind.
fn next(line: &[char]) -> (Option<Kind>, usize) {
    match line {
        [] | [' ' | '\t', ..] => (None, 1),
        ['/', '/', ..] => (None, line.len()),
        ['/', '*', rest @ ..] => match rest.windows(2).position(|pair| pair == ['*', '/']) {
            Some(inside) => (None, inside + 4),
            None => (Some(Kind::Error), line.len()),
        },
        ['"', ..] => quoted(line),
        ['0', 'x' | 'X', digit, ..] if digit.is_ascii_hexdigit() => {
            (Some(Kind::Number), 2 + run(&line[2..], |c| c.is_ascii_hexdigit()))
        }
        ['0'..='9', ..] => (Some(Kind::Number), decimal(line)),
        ['a'..='z' | 'A'..='Z' | '_', ..] => word(line),
        ['<' | '>' | '=' | '!', '=', ..] => (Some(Kind::Operator), 2),
        ['<' | '>' | '=' | '+' | '-' | '*' | '/' | '.', ..] => (Some(Kind::Operator), 1),
        _ => (Some(Kind::Error), 1),
    }
}

fn quoted(line: &[char]) -> (Option<Kind>, usize) {
    let mut at = 1;
    while at < line.len() {
        match line[at] {
            '"' => return (Some(Kind::Text), at + 1),
            '\\' => at += 2,
            _ => at += 1,
        }
    }
    (Some(Kind::Error), line.len())
}

fn decimal(line: &[char]) -> usize {
    let digits = |from: usize| run(&line[from..], |c| c.is_ascii_digit());
    let mut len = digits(0);
    if let ['.', '0'..='9', ..] = line[len..] {
        len += 1 + digits(len + 1);
    }
    if let ['e' | 'E', '0'..='9', ..] = line[len..] {
        len += 1 + digits(len + 1);
    }
    len
}

fn word(line: &[char]) -> (Option<Kind>, usize) {
    let len = run(line, |c| c.is_ascii_alphanumeric() || c == '_');
    let word = String::from_iter(&line[..len]);
    if ["if", "then", "else"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword)) {
        return (Some(Kind::Keyword), len);
    }
    (Some(Kind::Name), len)
}

/// How many of the first characters are `wanted`.
fn run(text: &[char], wanted: impl Fn(char) -> bool) -> usize {
    text.iter().take_while(|&&c| wanted(c)).count()
}

#[cfg(test)]
use relations::*;

#[cfg(test)]
mod relations {
    use mt_core::prelude::*;

    pub fn texts() -> impl Generator<Value = String> {
        let words = [
            "x", "if", "else", "size_2", "_z", "1", "20", "1.2", "2e1", "0x1f", "+", "<", "<=",
            "=", "!=", ".", "/", "#",
        ];
        let rare = ["\"a\"", "\"a\\\"b\"", "\"", "\\", "// note", "/* note */", "/**/", "/*"];
        let part = (one_of([&words[..], &words, &rare].concat()), one_of([" ", " ", "", "\n"]));
        vecs(part.map(|(word, gap)| [word, gap].concat()), 1..=6).map(|parts| parts.concat())
    }

    pub fn comments(text: String) -> [bool; 3] {
        ["//", "/*", "*/"].map(|mark| text.contains(mark))
    }

    pub fn quotes(text: String) -> [bool; 2] {
        ['"', '\\'].map(|mark| text.contains(mark))
    }

    pub fn numbers(text: String) -> [bool; 3] {
        ["1.", "2e", "0x"].map(|form| text.contains(form))
    }

    pub fn ending(text: String) -> bool {
        text.ends_with(char::is_whitespace)
    }

    pub fn lines(text: String) -> usize {
        text.lines().count().min(3)
    }
}
