//! Reads the relations of a function, or of the methods of an `impl` block.

use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use syn::{Attribute, Error, Path, Result};

use crate::defaults::{self, Parsed};
use crate::errors::{Errors, fail};
use crate::function::{Function, Owner};
use crate::gather::{self, Declaration};
use crate::item::{Definition, Item, Kind};
use crate::keys::Keys;
use crate::model::{Annotated, Start};

/// Is shown each function whose attributes are valid.
pub type Visitor<'a> = &'a mut dyn FnMut(&Annotated<'_>);

/// The attributes are taken off the item. `invocation` is the arguments of one more, which the
/// compiler has already taken off.
pub fn read(invocation: Option<TokenStream>, item: &mut Item, visit: Visitor<'_>) -> Result<()> {
    let Item { attributes, kind } = item;
    let mut declarations = gather::take(attributes)?;
    if let Some(arguments) = invocation {
        declarations.insert(0, Declaration::of_invocation(arguments));
    }
    match kind {
        Kind::Function(definition) => {
            read_function(definition, attributes, None, &declarations, &Shared::default(), visit)
        }
        Kind::Impl(head, members) => {
            read_impl(Owner { attributes, head }, members, &declarations, visit)
        }
        Kind::Other(_) => Err(Error::new(
            Span::call_site(),
            "`#[metamorphic]` goes on a function with a body, or on an `impl` block and its methods",
        )),
    }
}

/// What the attributes of an `impl` block say to its methods.
#[derive(Default)]
struct Shared<'a> {
    renamed: Option<Rc<Path>>,
    defaults: Vec<Parsed<'a>>,
}

fn read_impl(
    owner: Owner<'_>,
    members: &mut [Item],
    own: &[Declaration],
    visit: Visitor<'_>,
) -> Result<()> {
    let (mut errors, mut shared, mut has_bare) = (Errors::default(), Shared::default(), false);
    for declaration in own {
        let Some(keys) = errors.keep(Keys::parse(declaration)) else { continue };
        shared.renamed = shared.renamed.or_else(|| keys.library.clone());
        if keys.key("defaults").is_some() {
            shared.defaults.push((declaration, keys));
        } else if let Some(written) = keys.written.iter().find(|written| written.key != "crate") {
            errors.at(&written.key, "relations go on the methods; on the `impl` block write a bare `#[metamorphic]`, or add `defaults` to share these keys");
        } else if std::mem::replace(&mut has_bare, true) {
            errors.push(Error::new(
                declaration.span,
                "an `impl` block needs `#[metamorphic]` only once; remove this one",
            ));
        }
    }
    errors.keep(defaults::check(&shared.defaults));
    let (owner, mut methods) = (Some(owner), Vec::new());
    for Item { attributes, kind } in members {
        let Kind::Function(definition) = kind else { continue };
        let declarations = errors.keep(gather::take(attributes)).unwrap_or_default();
        errors.keep(read_function(definition, attributes, owner, &declarations, &shared, visit));
        methods.push(Function { definition, attributes, owner });
    }
    for (_, keys) in &shared.defaults {
        errors.keep(defaults::check_names(keys, &methods));
    }
    errors.finish()
}

fn read_function(
    definition: &Definition,
    attributes: &mut Vec<Attribute>,
    owner: Option<Owner<'_>>,
    declarations: &[Declaration],
    shared: &Shared<'_>,
    visit: Visitor<'_>,
) -> Result<()> {
    let Some(first) = declarations.first() else { return Ok(()) };
    if let Some(test) = gather::take_test(attributes) {
        return fail(
            test,
            "`#[metamorphic]` goes on the function under test and writes the tests itself; remove this",
        );
    }
    let mut errors = Errors::default();
    let function = errors.keep(Function::new(definition, attributes, owner));
    let (mut relations, mut own) = (Vec::new(), Vec::new());
    for declaration in declarations {
        if let Some(keys) = errors.keep(Keys::parse(declaration)) {
            let list = if keys.key("defaults").is_some() { &mut own } else { &mut relations };
            list.push((declaration, keys));
        }
    }
    errors.keep(defaults::check(&own));
    let Some(function) = function else { return errors.finish() };
    for relation in &mut relations {
        for (list, is_shared) in [(&own, false), (&shared.defaults, true)] {
            for defaults in list {
                errors.keep(defaults::apply(relation, defaults, function, is_shared));
            }
        }
        errors.keep(relation.1.imply_transform());
    }
    let start =
        Start { own: first.span, shared: shared.defaults.first().map(|(first, _)| first.span) };
    let annotated =
        errors.keep(Annotated::new(function, relations, shared.renamed.as_ref(), start));
    errors.finish()?;
    annotated.iter().filter(|annotated| !annotated.tests.is_empty()).for_each(visit);
    Ok(())
}
