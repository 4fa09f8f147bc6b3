//! The macros of `mt-core`. Depend on that crate, which re-exports and documents them.

mod attribute;
mod derive;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, parse_macro_input};

/// Declares a metamorphic relation of a function.
#[proc_macro_attribute]
pub fn metamorphic(arguments: TokenStream, item: TokenStream) -> TokenStream {
    attribute::expand(arguments.into(), item.into()).into()
}

/// Derives `mt_core::Generate`.
#[proc_macro_derive(Generate, attributes(generate))]
pub fn derive_generate(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    derive::generate(&input).unwrap_or_else(Error::into_compile_error).into()
}

/// Derives `mt_core::Approx`.
#[proc_macro_derive(Approx, attributes(approx))]
pub fn derive_approx(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    derive::approx(&input).unwrap_or_else(Error::into_compile_error).into()
}
