//! Hands the keys of `defaults` to the other attributes of a function or of an `impl` block.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Error, Ident, Result};

use crate::chain::OF_A_STEP;
use crate::errors::fail;
use crate::function::Function;
use crate::gather::Declaration;
use crate::keys::{FORM_KEYS, Keys, Written};
use crate::suggest::OF_A_RELATION;
use crate::tokens::mentions;
use crate::valid::{NOT_IN_A_PROPERTY, check_rates, may_be_async};

/// An attribute with its keys.
pub type Parsed<'a> = (&'a Declaration, Keys);

/// These are merged name by name.
const BINDINGS: [&str; 4] = ["fixture", "types", "given", "categories"];

/// Checks the `defaults` of one function, or of one `impl` block.
pub fn check(defaults: &[Parsed<'_>]) -> Result<()> {
    for (index, (_, keys)) in defaults.iter().enumerate() {
        if let Some(key) = keys.any_of(&["name", "chain", "suggest"]) {
            return fail(
                key,
                format!(
                    "`{key}` belongs to one test, and `defaults` makes none; move it to another attribute"
                ),
            );
        }
        check_rates(keys)?;
        for Written { key, .. } in &keys.written {
            let name = key.to_string();
            let is_repeatable = name == "defaults" || BINDINGS.contains(&name.as_str());
            if !is_repeatable
                && defaults[..index].iter().any(|(_, other)| other.key(&name).is_some())
            {
                return fail(key, format!("`{key}` has a default already; remove one"));
            }
        }
    }
    Ok(())
}

/// Checks that each name in the `defaults` of a block means something to one of its methods.
pub fn check_names(defaults: &Keys, methods: &[Function<'_>]) -> Result<()> {
    let unknown = |name: &Ident, what: &str| {
        fail(
            name,
            format!(
                "no method of this block has a {what} `{name}`; correct the name, or remove it"
            ),
        )
    };
    for fixture in &defaults.fixture {
        if !methods.iter().any(|method| method.has_parameter(&fixture.name)) {
            return unknown(&fixture.name, "parameter");
        }
    }
    for entry in &defaults.types {
        if !methods.iter().any(|method| method.has_generic_parameter(&entry.name)) {
            return unknown(&entry.name, "generic parameter");
        }
    }
    Ok(())
}

/// Adds to a relation what it does not say itself, and can use. `is_shared` is for the `defaults` of
/// an `impl` block, whose names need not all be those of this function.
pub fn apply(
    (declaration, keys): &mut Parsed<'_>,
    (origin, defaults): &Parsed<'_>,
    function: Function<'_>,
    is_shared: bool,
) -> Result<()> {
    check_conditions(declaration, origin)?;
    let has_form = keys.any_of(&FORM_KEYS).is_some();
    // The form comes first, since it decides which other keys apply.
    for is_form in [true, false] {
        for written in &defaults.written {
            let name = &*written.key.to_string();
            let is_open =
                keys.key(name).is_none() && !(is_form && has_form) && !BINDINGS.contains(&name);
            if FORM_KEYS.contains(&name) == is_form && is_open && applies(name, keys, function) {
                keys.inherit(written)?;
            }
        }
    }
    for fixture in defaults.fixture.iter().rev() {
        if keys.fixture.iter().all(|own| own.name != fixture.name)
            && (!is_shared || function.has_parameter(&fixture.name))
        {
            keys.fixture.insert(0, fixture.clone());
        }
    }
    for entry in defaults.types.iter().rev() {
        if keys.types.iter().all(|own| own.name != entry.name)
            && (!is_shared || function.has_generic_parameter(&entry.name))
        {
            keys.types.insert(0, entry.clone());
        }
    }
    for category in defaults.categories.iter().rev() {
        if keys.categories.iter().all(|own| own.name != category.name)
            && applies("categories", keys, function)
        {
            keys.categories.insert(0, category.clone());
        }
    }
    for given in defaults.given.iter().rev() {
        let is_used = keys.written.iter().any(|written| mentions(&written.value, &given.name))
            || keys.given.iter().any(|other| mentions(&other.generator, &given.name));
        if keys.given.iter().all(|own| own.name != given.name)
            && is_used
            && applies("given", keys, function)
        {
            keys.given.insert(0, given.clone());
        }
    }
    Ok(())
}

fn applies(name: &str, keys: &Keys, function: Function<'_>) -> bool {
    let is_ruled_out = (keys.suggest && OF_A_RELATION.contains(&name))
        || (!keys.chain.is_empty() && OF_A_STEP.contains(&name))
        || (keys.property.is_some() && NOT_IN_A_PROPERTY.contains(&name));
    !is_ruled_out
        && match name {
            "defaults" => false,
            "tolerate" | "max_rate" => keys.any_of(&["tolerate", "max_rate"]).is_none(),
            "follow_up" => keys.inverse.is_none(),
            "runtime" => may_be_async(function.definition),
            "select" => !keys.input.as_ref().is_some_and(|input| input.calls("none")),
            _ => true,
        }
}

/// Inside an `impl`, a `cfg_attr` arrives unevaluated. Relations are compiled under `test` alone.
fn check_conditions(relation: &Declaration, defaults: &Declaration) -> Result<()> {
    let is_met = |condition: &TokenStream| {
        let text = condition.to_string();
        text == "test"
            || relation.predicates.iter().any(|own| own.to_token_stream().to_string() == text)
    };
    if defaults.predicates.iter().all(is_met) {
        return Ok(());
    }
    Err(Error::new(
        defaults.span,
        "inside an `impl`, `defaults` needs the `cfg_attr` condition of the relations that it serves; give them the same one",
    ))
}
