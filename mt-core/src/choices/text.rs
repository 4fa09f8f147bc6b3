//! The text form of a [`Recipe`], which saved cases and replay tokens share.
//!
//! ```text
//! #2 [0 -7] (1 0.5) <0 2 1> @99.110
//! ```
//!
//! That is the listed source 2, a list of integers, a group that ends in a float, a
//! permutation, and another library's seed and shrinking steps. A bare `#` says that the first draw
//! is the content of a listed source. Bounds are left out: playback takes them from the generators.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use super::choice::{Choice, Foreign, Integer, Lengths, Recipe, Role, Supply};
use super::float::{Float, FloatDomain};

/// Deeper nesting is refused, so that a damaged text cannot overflow the stack.
const MAX_DEPTH: usize = 1000;

impl Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draws = self.choices.children();
        match self.supply {
            Supply::Drawn => {}
            Supply::Listed(index) => {
                write!(f, "#{index}{}", if draws.is_empty() { "" } else { " " })?
            }
            Supply::Content => f.write_str("# ")?,
        }
        spaced(f, draws)
    }
}

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "{}", integer.value),
            Self::Float(float) => write!(f, "{:?}", float.value),
            Self::Permutation(order) => bracketed(f, '<', order, '>'),
            Self::Foreign(Foreign { seed, steps }) => {
                write!(f, "@{seed}.")?;
                steps.iter().try_for_each(|&step| write!(f, "{}", u8::from(step)))
            }
            Self::List(items, _) => bracketed(f, '[', items, ']'),
            Self::Group(parts) => bracketed(f, '(', parts, ')'),
        }
    }
}

fn bracketed(
    f: &mut fmt::Formatter<'_>,
    open: char,
    items: &[impl Display],
    close: char,
) -> fmt::Result {
    f.write_char(open)?;
    spaced(f, items)?;
    f.write_char(close)
}

fn spaced(f: &mut fmt::Formatter<'_>, items: &[impl Display]) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_char(' ')?;
        }
        item.fmt(f)?;
    }
    Ok(())
}

impl FromStr for Recipe {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = words(text);
        let (supply, words) = match words.split_first() {
            Some((&"#", rest)) => (Supply::Content, rest),
            Some((first, rest)) if first.starts_with('#') => {
                (Supply::Listed(first[1..].parse().map_err(|_| unexpected(first))?), rest)
            }
            _ => (Supply::Drawn, &words[..]),
        };

        let mut enclosing = Vec::new();
        let mut current = Vec::new();
        for &word in words {
            match word {
                "[" | "(" | "<" if enclosing.len() == MAX_DEPTH => {
                    return Err("the choices nest too deeply".into());
                }
                "[" | "(" | "<" => enclosing.push((word, std::mem::take(&mut current))),
                "]" | ")" | ">" => {
                    let (open, parent) = enclosing.pop().ok_or_else(|| unexpected(word))?;
                    let children = std::mem::replace(&mut current, parent);
                    current.push(match (open, word) {
                        ("[", "]") => Choice::List(children, Lengths::ANY),
                        ("(", ")") => Choice::Group(children),
                        ("<", ">") => {
                            permutation(&children).ok_or("`<..>` is not a permutation")?
                        }
                        _ => return Err(unexpected(word)),
                    });
                }
                _ => current
                    .push(number(word).or_else(|| foreign(word)).ok_or_else(|| unexpected(word))?),
            }
        }
        match enclosing.last() {
            Some((open, _)) => Err(format!("`{open}` is never closed")),
            None => Ok(Self { supply, choices: Choice::Group(current) }),
        }
    }
}

/// Splits at spaces and around brackets.
fn words(text: &str) -> Vec<&str> {
    let is_bracket = |c: char| matches!(c, '[' | ']' | '(' | ')' | '<' | '>');
    let (mut rest, mut words) = (text.trim_start(), Vec::new());
    while !rest.is_empty() {
        let end = rest.find(|c: char| c.is_whitespace() || is_bracket(c)).unwrap_or(rest.len());
        // A bracket is a word of its own.
        let (word, after) = rest.split_at(end.max(1));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

fn number(word: &str) -> Option<Choice> {
    Some(match word.parse() {
        Ok(value) => {
            Choice::Integer(Integer { value, min: i128::MIN, max: i128::MAX, role: Role::Number })
        }
        Err(_) => Choice::Float(Float { value: word.parse().ok()?, domain: FloatDomain::ALL }),
    })
}

fn foreign(word: &str) -> Option<Choice> {
    let (seed, digits) = word.strip_prefix('@')?.split_once('.')?;
    let mut steps = Vec::new();
    for digit in digits.chars() {
        steps.push(digit.to_digit(2)? == 1);
    }
    Some(Choice::Foreign(Foreign { seed: seed.parse().ok()?, steps }))
}

fn permutation(entries: &[Choice]) -> Option<Choice> {
    let (mut order, mut taken) = (Vec::new(), vec![false; entries.len()]);
    for entry in entries {
        let Choice::Integer(integer) = entry else { return None };
        let from = usize::try_from(integer.value).ok()?;
        if std::mem::replace(taken.get_mut(from)?, true) {
            return None;
        }
        order.push(from);
    }
    Some(Choice::Permutation(order))
}

fn unexpected(word: &str) -> String {
    format!("unexpected `{}` among the choices", word.chars().take(20).collect::<String>())
}
