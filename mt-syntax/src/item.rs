//! Reads the relations of a function, or of the methods of an `impl` block.
//!
//! The attributes are taken off the item. `invocation` is the arguments of one more, which the
//! compiler has already taken off.

use proc_macro2::TokenStream;
use syn::{Attribute, Block, Error, ImplItem, ItemFn, ItemImpl, Path, Result, Signature};

use crate::errors::{Errors, fail};
use crate::function::Function;
use crate::gather::{self, Declaration};
use crate::keys::{self, Keys};
use crate::model::Annotated;

/// Is shown each function whose attributes are valid.
pub type Visitor<'a> = &'a mut dyn FnMut(&Annotated<'_>);

pub fn read_function(
    invocation: Option<TokenStream>,
    function: &mut ItemFn,
    visit: Visitor<'_>,
) -> Result<()> {
    let declarations = declarations(invocation, &mut function.attrs)?;
    read((&function.sig, &function.block), &mut function.attrs, None, &declarations, None, visit)
}

pub fn read_impl(
    invocation: Option<TokenStream>,
    block: &mut ItemImpl,
    visit: Visitor<'_>,
) -> Result<()> {
    let mut errors = Errors::default();
    let mut own = errors.keep(declarations(invocation, &mut block.attrs)).into_iter().flatten();
    let renamed = own.next().and_then(|first| errors.keep(keys::parse_for_impl(&first))).flatten();
    if let Some(second) = own.next() {
        errors.push(Error::new(
            second.span,
            "an `impl` block needs `#[metamorphic]` only once; remove this one",
        ));
    }
    let mut items = std::mem::take(&mut block.items);
    for item in &mut items {
        let ImplItem::Fn(method) = item else { continue };
        let declarations = errors.keep(gather::take(&mut method.attrs)).unwrap_or_default();
        errors.keep(read(
            (&method.sig, &method.block),
            &mut method.attrs,
            Some(block),
            &declarations,
            renamed.as_ref(),
            visit,
        ));
    }
    block.items = items;
    errors.finish()
}

fn declarations(
    invocation: Option<TokenStream>,
    attributes: &mut Vec<Attribute>,
) -> Result<Vec<Declaration>> {
    Ok(invocation
        .map(Declaration::of_invocation)
        .into_iter()
        .chain(gather::take(attributes)?)
        .collect())
}

fn read(
    (signature, body): (&Signature, &Block),
    attributes: &mut Vec<Attribute>,
    owner: Option<&ItemImpl>,
    declarations: &[Declaration],
    renamed: Option<&Path>,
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
    let function = errors.keep(Function::new(signature, attributes, owner, body.brace_token.span));
    let keys: Vec<_> = declarations
        .iter()
        .filter_map(|declaration| Some((declaration, errors.keep(Keys::parse(declaration))?)))
        .collect();
    let annotated =
        function.and_then(|function| errors.keep(Annotated::new(function, keys, renamed)));
    errors.finish()?;
    annotated.iter().for_each(visit);
    Ok(())
}
