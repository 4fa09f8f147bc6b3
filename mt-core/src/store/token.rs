//! Replay tokens: `1:<relation>:<choices>:<checksum>`.
//!
//! The relation is a digest of its package, target and name. The choices are in their text form,
//! with letters for the punctuation, so that no shell needs quotes around a token.
//!
//! Where the choices name a listed source only by its position, the digest of how it prints goes
//! before them, as one more field. The first release's tokens lack it.

use crate::choices::Recipe;
use crate::digest::short_digest;
use crate::execute::{Evidence, Trace};
use crate::search::Failure;
use crate::source::Token;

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

/// A listed source of more choices than this is named by its position.
const MOST_CONTENT: usize = 300;

/// `None` for a case that could not be made again.
pub(crate) fn of_failure(relation: &str, failure: &Failure) -> Option<String> {
    let Evidence { recipe, trace } = &failure.evidence;
    let recipe = match &failure.reduction {
        Some(reduction) if reduction.whole.choices.size() <= MOST_CONTENT => &reduction.whole,
        _ => recipe.as_ref()?,
    };
    Some(encode(relation, recipe, trace))
}

pub(super) fn encode(relation: &str, recipe: &Recipe, trace: &Trace) -> String {
    let letter = |c| LETTERS.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    let choices: String = recipe.to_string().chars().map(letter).collect();
    let source = recipe.listed().and_then(|_| trace.source_digest());
    let source = source.map(|digest| digest + ":").unwrap_or_default();
    let body = format!("{FORMAT}:{}:{source}{choices}", short_digest(relation));
    format!("{body}:{}", checksum(&body))
}

/// What a token holds, or `None` if the token is sound but for another relation.
pub(crate) fn decode(relation: &str, token: &str) -> Result<Option<Token>, String> {
    let damaged = || "is damaged or cut short; copy all of it from the failure report".to_owned();
    let (format, _) = token.split_once(':').ok_or_else(damaged)?;
    if format != FORMAT {
        let newer =
            |format: u32| format!("has format {format}, which this release of mt-core cannot read");
        return Err(format.parse().map_or_else(|_| damaged(), newer));
    }
    let (body, _) =
        token.rsplit_once(':').filter(|(body, sum)| *sum == checksum(body)).ok_or_else(damaged)?;
    let mut fields = body.split(':');
    let (named, choices) = fields.nth(1).zip(fields.next_back()).ok_or_else(damaged)?;
    let source = fields.next().map(str::to_owned);
    let punctuation = |c| LETTERS.iter().find(|pair| pair.1 == c).map_or(c, |pair| pair.0);
    let recipe =
        choices.chars().map(punctuation).collect::<String>().parse().map_err(|_| damaged())?;
    Ok((named == short_digest(relation)).then_some(Token { recipe, source }))
}

fn checksum(body: &str) -> String {
    short_digest(body)[..4].to_owned()
}
