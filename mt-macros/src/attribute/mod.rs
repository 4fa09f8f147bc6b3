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

use mt_syntax::item::Item;
use mt_syntax::read::read;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;

/// The user's item always comes back, so that an error here causes no others.
pub fn expand(arguments: TokenStream, tokens: TokenStream) -> TokenStream {
    let mut item: Item = match syn::parse2(tokens.clone()) {
        Ok(item) => item,
        Err(error) => {
            let error = error.into_compile_error();
            return quote!(#tokens #error);
        }
    };
    let mut tests = TokenStream::new();
    let read = read(Some(arguments), &mut item, &mut |it| tests.extend(registration::tests(it)));
    let tests = read.map_or_else(Error::into_compile_error, |()| tests);
    quote!(#item #tests)
}
