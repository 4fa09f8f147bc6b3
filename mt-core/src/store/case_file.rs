//! The text of a saved case: a `key value` line for each field, and `#` before a comment.

use std::fmt::Write;

use crate::choices::Recipe;
use crate::execute::Trace;
use crate::source::{SavedCase, Token};

const FORMAT: &str = "1";

/// The last line. Without it, a file cut short could pass for a smaller case.
const END: &str = "end";

pub(super) fn write(test: &str, recipe: &Recipe, trace: &Trace, listed: Option<&Token>) -> String {
    let mut text = String::from(
        "# A case that runs before the generated ones. Commit it; its choices decide what runs, not its values.\n",
    );
    let mut field =
        |key: &str, value: &dyn std::fmt::Display| _ = writeln!(text, "{key:<10}{value}");
    field("format", &FORMAT);
    field("test", &test);
    field("source", &trace.source().unwrap_or_default());
    for given in &trace.givens {
        field("given", given);
    }
    for follow_up in trace.follow_ups() {
        field("follow-up", &follow_up);
    }
    field("choices", recipe);
    if let Some(Token { recipe, source: Some(digest) }) = listed {
        field("listed", &format_args!("{digest} {recipe}"));
    }
    text + END + "\n"
}

/// What is wrong with a file, and on which line.
#[derive(Debug, PartialEq)]
pub(super) struct Damage {
    pub line: usize,
    pub fault: String,
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<SavedCase, Damage> {
    let text = decode(bytes);
    let (mut versioned, mut ended) = (false, false);
    let (mut source, mut recipe, mut listed) = (None, None, None);
    let (mut givens, mut follow_ups) = (Vec::new(), Vec::new());
    let mut number = 1;
    for (index, line) in text.lines().enumerate() {
        number = index + 1;
        let line = line.trim();
        let (key, value) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(key, value)| (key, value.trim_start()));
        let damage = |fault: String| Err(Damage { line: number, fault });
        match key {
            _ if line.is_empty() || line.starts_with('#') => {}
            _ if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"]
                .iter()
                .any(|marker| line.starts_with(marker)) =>
            {
                return damage("a merge conflict is unresolved".into());
            }
            _ if ended => return damage(format!("text follows `{END}`; a file holds one case")),
            "format" if value == FORMAT => versioned = true,
            "format" => {
                return damage(format!("this release of mt-core cannot read format {value:.20}"));
            }
            _ if !versioned => return damage(format!("expected `format {FORMAT}`")),
            "test" => {}
            "given" => givens.push(value.to_owned()),
            "follow-up" => follow_ups.push(value.to_owned()),
            "source" if source.is_none() => source = Some(value.to_owned()),
            "choices" if recipe.is_none() => {
                recipe = Some(value.parse().map_err(|fault| Damage { line: number, fault })?)
            }
            "listed" if listed.is_none() => {
                let (digest, choices) = value.split_once(char::is_whitespace).unwrap_or_default();
                let recipe = choices.parse().map_err(|fault| Damage { line: number, fault })?;
                listed = Some(Token { recipe, source: Some(digest.to_owned()) });
            }
            END => ended = true,
            _ => return damage(format!("unexpected `{key:.20}`")),
        }
    }
    let missing = |fault: &str| Damage { line: number, fault: fault.into() };
    if !ended {
        return Err(missing("the file is cut short"));
    }
    Ok(SavedCase {
        name: name.to_owned(),
        recipe: recipe.ok_or_else(|| missing("`choices` is missing"))?,
        source: source.ok_or_else(|| missing("`source` is missing"))?,
        givens,
        follow_ups,
        listed,
    })
}

/// Reads UTF-8, or the UTF-16 that some Windows tools write, without its byte order mark.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}
