//! `#[metamorphic]`: gather the attributes, parse their keys, validate them against the function's
//! signature, and expand.

mod chain;
mod code;
mod expand;
mod gather;
mod keys;
mod model;
mod names;
mod signature;
mod substitute;
mod valid;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Error, ImplItem, Item, ItemFn, ItemImpl, Path, Result, Signature};

use crate::errors::{Errors, fail};
use gather::Declaration;
use keys::Keys;
use model::{Annotated, Function};

/// The user's item always comes back, so that an error here causes no others.
pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let (item, tests) = match syn::parse2(item.clone()) {
        Ok(Item::Fn(mut function)) => {
            let tests = on_function(arguments, &mut function);
            (function.into_token_stream(), tests)
        }
        Ok(Item::Impl(mut block)) => {
            let tests = on_impl(arguments, &mut block);
            (block.into_token_stream(), tests)
        }
        Ok(_) => {
            let message = "`#[metamorphic]` goes on a function with a body, or on an `impl` block and its methods";
            (item, Err(Error::new(proc_macro2::Span::call_site(), message)))
        }
        // The compiler reports the syntax error itself.
        Err(_) => return item,
    };
    let tests = tests.unwrap_or_else(Error::into_compile_error);
    quote!(#item #tests)
}

fn on_function(arguments: TokenStream, function: &mut ItemFn) -> Result<TokenStream> {
    let mut declarations = vec![Declaration::of_invocation(arguments)];
    declarations.extend(gather::take(&mut function.attrs)?);
    tests_of(&function.sig, &mut function.attrs, None, &declarations, None)
}

fn on_impl(arguments: TokenStream, block: &mut ItemImpl) -> Result<TokenStream> {
    let mut errors = Errors::default();
    let renamed = errors.keep(keys::parse_for_impl(arguments)).flatten();
    if let Some(second) = errors.keep(gather::take(&mut block.attrs)).into_iter().flatten().next() {
        errors.push(Error::new(
            second.span,
            "an `impl` block needs `#[metamorphic]` only once; remove this one",
        ));
    }
    let mut items = std::mem::take(&mut block.items);
    let mut tests = TokenStream::new();
    for item in &mut items {
        let ImplItem::Fn(method) = item else { continue };
        let declarations = errors.keep(gather::take(&mut method.attrs)).unwrap_or_default();
        if !declarations.is_empty() {
            tests.extend(errors.keep(tests_of(
                &method.sig,
                &mut method.attrs,
                Some(block),
                &declarations,
                renamed.as_ref(),
            )));
        }
    }
    block.items = items;
    errors.finish().map(|()| tests)
}

fn tests_of(
    signature: &Signature,
    attributes: &mut Vec<Attribute>,
    owner: Option<&ItemImpl>,
    declarations: &[Declaration],
    renamed: Option<&Path>,
) -> Result<TokenStream> {
    if let Some(test) = gather::take_test(attributes) {
        return fail(
            test,
            "`#[metamorphic]` goes on the function under test and writes the tests itself; remove this",
        );
    }
    let mut errors = Errors::default();
    let function = errors.keep(Function::new(signature, attributes, owner));
    let keys: Vec<_> = declarations
        .iter()
        .filter_map(|declaration| Some((declaration, errors.keep(Keys::parse(declaration))?)))
        .collect();
    let annotated =
        function.and_then(|function| errors.keep(Annotated::new(function, keys, renamed)));
    errors.finish()?;
    Ok(annotated.iter().map(expand::tests).collect())
}
