//! The macros of `mt-core`. Depend on that crate, which re-exports and documents them.

mod actions;
mod attribute;
mod derive;

use mt_syntax::item::Item;
use mt_syntax::verbatim::{hide, reveal};
use proc_macro::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error, Result};

type Tokens = proc_macro2::TokenStream;

/// Declares a metamorphic relation of a function.
#[proc_macro_attribute]
pub fn metamorphic(arguments: TokenStream, item: TokenStream) -> TokenStream {
    beside(arguments.into(), item.into(), attribute::expand).into()
}

/// Turns the methods of an `impl` block into an enum of actions.
#[proc_macro_attribute]
pub fn actions(arguments: TokenStream, item: TokenStream) -> TokenStream {
    beside(arguments.into(), item.into(), actions::expand).into()
}

/// Derives `mt_core::Generate`.
#[proc_macro_derive(Generate, attributes(generate))]
pub fn derive_generate(input: TokenStream) -> TokenStream {
    derived(input.into(), derive::generate).into()
}

/// Derives `mt_core::Approx`.
#[proc_macro_derive(Approx, attributes(approx))]
pub fn derive_approx(input: TokenStream) -> TokenStream {
    derived(input.into(), derive::approx).into()
}

/// The user's item always comes back, so that an error here causes no others.
fn beside(
    arguments: Tokens,
    tokens: Tokens,
    expand: fn(Tokens, &mut Item) -> Result<Tokens>,
) -> Tokens {
    let mut item: Item = match syn::parse2(hide(tokens.clone())) {
        Ok(item) => item,
        Err(error) => {
            let error = error.into_compile_error();
            return quote!(#tokens #error);
        }
    };
    let added = expand(hide(arguments), &mut item).unwrap_or_else(Error::into_compile_error);
    reveal(quote!(#item #added))
}

fn derived(input: Tokens, derive: fn(&DeriveInput) -> Result<Tokens>) -> Tokens {
    syn::parse2(hide(input))
        .and_then(|input| derive(&input))
        .map_or_else(Error::into_compile_error, reveal)
}
