//! Expands `#[metamorphic]`. `mt-syntax` has found every mistake by then, so nothing here can fail.

mod case;
mod facts;
mod features;
mod follow_ups;
mod input;
mod invoke;
mod lasting;
mod literals;
mod registration;
mod search;
mod search_descriptor;
mod setup;
mod single;
mod sources;
mod verdict;
mod writer;

use mt_syntax::item::Item;
use mt_syntax::read::read;
use proc_macro2::TokenStream;
use syn::Result;

/// Takes the other attributes off the item, and returns the tests of all.
pub fn expand(arguments: TokenStream, item: &mut Item) -> Result<TokenStream> {
    let mut tests = TokenStream::new();
    read(Some(arguments), item, &mut |it| tests.extend(registration::tests(it)))?;
    Ok(tests)
}
