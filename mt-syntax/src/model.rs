//! An annotated function and its tests, validated and ready to expand.

use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use syn::{Ident, Path, Result};

use crate::errors::Errors;
use crate::function::Function;
use crate::gather::Declaration;
use crate::keys::Keys;
use crate::library::Library;
use crate::signature::Call;
use crate::{chain, names, suggest, valid};

pub struct Annotated<'a> {
    pub function: Function<'a>,
    pub library: Library,
    /// Whether the user named the library's path, which may then be relative.
    pub renamed: Option<Rc<Path>>,
    pub tests: Vec<Test<'a>>,
    pub start: Start,
}

/// Where the attributes begin.
pub struct Start {
    pub own: Span,
    /// Those of the `impl` block, if it has `defaults`.
    pub shared: Option<Span>,
}

/// One relation, for one choice of `types`.
pub struct Test<'a> {
    pub name: Ident,
    pub declaration: &'a Declaration,
    pub keys: Keys,
    /// For a chain, the relations that it names.
    pub links: Vec<(Ident, Keys)>,
    pub call: Call,
    /// The value of each entry of `types`.
    pub chosen: Vec<TokenStream>,
}

impl<'a> Annotated<'a> {
    /// `renamed` is the `crate` key of the `impl` block. One such key serves all the attributes.
    pub fn new(
        function: Function<'a>,
        relations: Vec<(&'a Declaration, Keys)>,
        renamed: Option<&Rc<Path>>,
        start: Start,
    ) -> Result<Self> {
        let renamed =
            relations.iter().find_map(|(_, keys)| keys.library.as_ref()).or(renamed).cloned();
        let library = Library::new(renamed.as_deref());
        let mut errors = Errors::default();
        let base_names = errors.keep(names::of_relations(&relations)).unwrap_or_default();

        let mut tests: Vec<Test<'a>> = Vec::new();
        let mut siblings = Vec::new();
        for (name, (_, keys)) in base_names.iter().zip(&relations) {
            siblings.push((name.clone(), keys.clone()));
        }
        for ((declaration, mut keys), base_name) in relations.into_iter().zip(&base_names) {
            let mut add_tests = || {
                let links = chain::link(&mut keys, &siblings)?;
                valid::check_keys(function, declaration, &keys)?;
                suggest::check_keys(&keys)?;
                for chosen in choices(&keys) {
                    let call = Call::new(function, &keys, &chosen, &library)?;
                    valid::check_call(function, &keys, &call)?;
                    let name = names::of_instance(base_name, &keys, &chosen);
                    let name =
                        names::unused(&name, &|name| tests.iter().any(|test| test.name == *name));
                    let (mut keys, links) = (keys.clone(), links.clone());
                    // Only now is it known whether there is a state for a default to speak of.
                    keys.written.retain(|it| it.key != "with_state" || !call.mutated().is_empty());
                    tests.push(Test { name, declaration, keys, links, call, chosen });
                }
                Ok(())
            };
            errors.keep(add_tests());
        }
        errors.finish().map(|()| Self { function, library, renamed, tests, start })
    }
}

/// Every way to take one alternative from each entry of `types`.
fn choices(keys: &Keys) -> Vec<Vec<TokenStream>> {
    let mut choices = vec![Vec::new()];
    for entry in &keys.types {
        for shorter in &std::mem::take(&mut choices) {
            for value in &entry.values {
                let mut chosen = shorter.clone();
                chosen.push(value.clone());
                choices.push(chosen);
            }
        }
    }
    choices
}
