//! Joins a `chain` to the sibling relations that it names.

use syn::{Ident, Result};

use crate::errors::{Errors, fail, nearest};
use crate::keys::{Form, Keys};

/// The keys that belong to each step, and so not to the chain.
pub(crate) const OF_A_STEP: [&str; 11] = [
    "relation",
    "expect",
    "observe",
    "given",
    "follow_up",
    "skip_errors",
    "with_state",
    "repeat",
    "min_degree",
    "tolerate",
    "max_rate",
];

/// The keys that a step cannot have, because they speak of a whole run or of another function.
const NOT_IN_A_STEP: [&str; 5] = ["follow_up", "repeat", "min_degree", "tolerate", "max_rate"];

/// Returns the steps of `keys`, which takes from the first whatever it does not say of its input.
pub fn link(keys: &mut Keys, siblings: &[(Ident, Keys)]) -> Result<Vec<(Ident, Keys)>> {
    if keys.chain.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(key) = keys.any_of(&OF_A_STEP) {
        return fail(
            key,
            format!("each step of a chain is checked by its own relation; move `{key}` there"),
        );
    }
    let mut errors = Errors::default();
    let mut links = Vec::new();
    for name in &keys.chain {
        match find(name, siblings) {
            Ok(link) => links.push(link),
            Err(error) => errors.push(error),
        }
    }
    errors.finish()?;

    let first = links[0].1.clone();
    if keys.input.is_none() {
        keys.input = first.input;
        keys.sources = keys.sources.take().or(first.sources);
    }
    keys.runtime = keys.runtime.take().or(first.runtime);
    keys.retry = keys.retry.take().or(first.retry);
    keys.serial = keys.serial.take().or(links.iter().find_map(|(_, link)| link.serial.clone()));
    keys.batch = keys.batch.take().or(first.batch);
    keys.concurrency = keys.concurrency.take().or(first.concurrency);
    if keys.fixture.is_empty() {
        keys.fixture = first.fixture;
    }
    if keys.types.is_empty() {
        keys.types = first.types;
    }
    for (name, link) in &mut links {
        let supplies = |name| keys.fixture.iter().any(|fixture| fixture.name == name);
        if link.fixture.len() != keys.fixture.len()
            || !link.fixture.iter().all(|fixture| supplies(fixture.name.to_string()))
        {
            return fail(
                &name,
                format!(
                    "`{name}` has other fixtures than the chain, and so another input; leave it out"
                ),
            );
        }
        if link.batch.is_some() != keys.batch.is_some() {
            return fail(
                &name,
                format!(
                    "`{name}` differs from the chain in `batch`, and so has another input; leave it out"
                ),
            );
        }
        link.fixture = keys.fixture.clone();
        (link.retry, link.concurrency) = (keys.retry.clone(), keys.concurrency.clone());
    }
    Ok(links)
}

fn find(name: &Ident, siblings: &[(Ident, Keys)]) -> Result<(Ident, Keys)> {
    let Some((_, keys)) = siblings.iter().find(|(sibling, _)| sibling == name) else {
        let known: Vec<String> = siblings
            .iter()
            .filter(|(_, keys)| keys.chain.is_empty())
            .map(|(name, _)| name.to_string())
            .collect();
        let fix = match nearest(&name.to_string(), known.iter().map(String::as_str)) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("give one `name = {name}`"),
        };
        return fail(name, format!("this function has no relation `{name}`; {fix}"));
    };
    if !matches!(keys.form(), Form::Fixed([_])) {
        return fail(
            name,
            format!("a step needs exactly one follow-up, from `transform`; leave `{name}` out"),
        );
    }
    match keys.any_of(&NOT_IN_A_STEP) {
        Some(key) => fail(name, format!("a step cannot have `{key}`; leave `{name}` out")),
        None => Ok((name.clone(), keys.clone())),
    }
}
