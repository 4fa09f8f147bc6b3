//! Reads the relations of a function, or of the methods of an `impl` block.

use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use syn::{Attribute, Error, Path, Result};

use crate::errors::{Errors, fail};
use crate::function::{Function, Owner};
use crate::gather::{self, Declaration};
use crate::item::{Definition, Item, Kind};
use crate::keys::{self, Keys};
use crate::model::Annotated;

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
            read_function(definition, attributes, None, &declarations, None, visit)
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

fn read_impl(
    owner: Owner<'_>,
    members: &mut [Item],
    own: &[Declaration],
    visit: Visitor<'_>,
) -> Result<()> {
    let mut errors = Errors::default();
    let renamed = own.first().and_then(|first| errors.keep(keys::parse_for_impl(first))).flatten();
    if let Some(second) = own.get(1) {
        errors.push(Error::new(
            second.span,
            "an `impl` block needs `#[metamorphic]` only once; remove this one",
        ));
    }
    for Item { attributes, kind } in members {
        let Kind::Function(method) = kind else { continue };
        let declarations = errors.keep(gather::take(attributes)).unwrap_or_default();
        let owner = Some(owner);
        errors.keep(read_function(
            method,
            attributes,
            owner,
            &declarations,
            renamed.as_ref(),
            visit,
        ));
    }
    errors.finish()
}

fn read_function(
    definition: &Definition,
    attributes: &mut Vec<Attribute>,
    owner: Option<Owner<'_>>,
    declarations: &[Declaration],
    renamed: Option<&Rc<Path>>,
    visit: Visitor<'_>,
) -> Result<()> {
    if declarations.is_empty() {
        return Ok(());
    }
    if let Some(test) = gather::take_test(attributes) {
        return fail(
            test,
            "`#[metamorphic]` goes on the function under test and writes the tests itself; remove this",
        );
    }
    let mut errors = Errors::default();
    let function = errors.keep(Function::new(definition, attributes, owner));
    let mut relations = Vec::new();
    for declaration in declarations {
        if let Some(keys) = errors.keep(Keys::parse(declaration)) {
            relations.push((declaration, keys));
        }
    }
    let annotated =
        function.and_then(|function| errors.keep(Annotated::new(function, relations, renamed)));
    errors.finish()?;
    annotated.iter().for_each(visit);
    Ok(())
}
