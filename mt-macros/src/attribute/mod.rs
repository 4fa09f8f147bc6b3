//! Expands `#[metamorphic]`. `mt-syntax` has found every mistake by then, so nothing here can fail.

mod calling;
mod case;
mod facts;
mod features;
mod follow_ups;
mod input;
mod invoke;
mod lasting;
mod literals;
#[cfg(mt_record)]
mod recording;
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
    #[cfg(mt_record)]
    let mut hooks = Vec::new();
    read(Some(arguments), item, &mut |annotated| {
        tests.extend(registration::tests(annotated));
        #[cfg(mt_record)]
        hooks.push(recording::hook(annotated));
    })?;
    #[cfg(mt_record)]
    recording::insert(item, &hooks);
    Ok(tests)
}
