//! Expands `#[metamorphic]`. `mt-syntax` has found every mistake by then, so nothing here can fail.

mod case;
mod facts;
mod features;
mod follow_ups;
mod invoke;
mod registration;
mod search;
mod search_descriptor;
mod setup;
mod verdict;
mod writer;

use mt_syntax::item::{read_function, read_impl};
use mt_syntax::model::Annotated;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, Item};

/// The user's item always comes back, so that an error here causes no others.
pub fn expand(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    // The compiler reports a syntax error itself.
    let Ok(mut item) = syn::parse2(tokens.clone()) else { return tokens };
    let mut tests = TokenStream::new();
    let mut write = |annotated: &Annotated<'_>| tests.extend(registration::tests(annotated));
    let read = match &mut item {
        Item::Fn(function) => read_function(Some(arguments), function, &mut write),
        Item::Impl(block) => read_impl(Some(arguments), block, &mut write),
        _ => Err(Error::new(
            Span::call_site(),
            "`#[metamorphic]` goes on a function with a body, or on an `impl` block and its methods",
        )),
    };
    let tests = read.map_or_else(Error::into_compile_error, |()| tests);
    quote!(#item #tests)
}
