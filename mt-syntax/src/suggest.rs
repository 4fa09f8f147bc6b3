//! The keys that cannot stand beside `suggest`.

use syn::Result;

use crate::errors::fail;
use crate::keys::Keys;

/// These describe one relation, or how it is run.
pub(crate) const OF_A_RELATION: [&str; 17] = [
    "relation",
    "expect",
    "given",
    "follow_up",
    "repeat",
    "min_degree",
    "tolerate",
    "max_rate",
    "retry",
    "serial",
    "batch",
    "concurrency",
    "select",
    "categories",
    "name",
    "time",
    "should_fail",
];

pub fn check_keys(keys: &Keys) -> Result<()> {
    match keys.any_of(&OF_A_RELATION).filter(|_| keys.suggest) {
        Some(key) => fail(
            key,
            format!("`{key}` belongs to one relation, and `suggest` searches for them; remove it"),
        ),
        None => Ok(()),
    }
}
