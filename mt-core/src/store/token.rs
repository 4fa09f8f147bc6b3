//! Replay tokens: `1:<relation>:<choices>:<checksum>`.
//!
//! The relation is a digest of its package, target and name. The choices are in their text form,
//! with letters for the punctuation, so that no shell needs quotes around a token.

use crate::choices::Recipe;
use crate::digest::short_digest;

const FORMAT: &str = "1";

const LETTERS: [(char, char); 9] = [
    (' ', '_'),
    ('[', 'L'),
    (']', 'J'),
    ('(', 'C'),
    (')', 'D'),
    ('<', 'P'),
    ('>', 'Q'),
    ('#', 'S'),
    ('@', 'W'),
];

pub(crate) fn encode(relation: &str, recipe: &Recipe) -> String {
    let letter = |c| LETTERS.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    let choices: String = recipe.to_string().chars().map(letter).collect();
    let body = format!("{FORMAT}:{}:{choices}", short_digest(relation));
    format!("{body}:{}", checksum(&body))
}

/// The recipe in a token, or `None` if the token is sound but for another relation.
pub(crate) fn decode(relation: &str, token: &str) -> Result<Option<Recipe>, String> {
    let damaged = || "is damaged or cut short; copy all of it from the failure report".to_owned();
    let (format, _) = token.split_once(':').ok_or_else(damaged)?;
    if format != FORMAT {
        let newer =
            |format: u32| format!("has format {format}, which this release of mt-core cannot read");
        return Err(format.parse().map_or_else(|_| damaged(), newer));
    }
    let (body, _) =
        token.rsplit_once(':').filter(|(body, sum)| *sum == checksum(body)).ok_or_else(damaged)?;
    let [_, named, choices] = body.split(':').collect::<Vec<_>>()[..] else {
        return Err(damaged());
    };
    let punctuation = |c| LETTERS.iter().find(|pair| pair.1 == c).map_or(c, |pair| pair.0);
    let recipe =
        choices.chars().map(punctuation).collect::<String>().parse().map_err(|_| damaged())?;
    Ok((named == short_digest(relation)).then_some(recipe))
}

fn checksum(body: &str) -> String {
    short_digest(body)[..4].to_owned()
}
