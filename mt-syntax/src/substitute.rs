//! Writes a type from a signature so that it means the same outside the function.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::tokens::regrouped;

/// A generic parameter or `Self`, and what it stands for.
#[derive(Clone)]
pub struct Binding {
    pub name: Ident,
    pub value: TokenStream,
    /// The trait that `name::Item` is taken to belong to.
    pub owner: Option<TokenStream>,
}

/// Replaces the bound names, and names each lifetime but `'static` as `lifetime`.
pub fn substitute(tokens: &dyn ToTokens, bindings: &[Binding], lifetime: &str) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.to_token_stream().into_iter().collect();
    let punct = |index: Option<usize>, wanted| matches!(index.and_then(|index| tokens.get(index)), Some(TokenTree::Punct(punct)) if punct.as_char() == wanted);
    let replace = |index: usize, token: &TokenTree| match token {
        TokenTree::Group(group) => {
            regrouped(group, substitute(&group.stream(), bindings, lifetime)).into()
        }
        TokenTree::Ident(name) if punct(index.checked_sub(1), '\'') && name != "static" => {
            Ident::new(lifetime, name.span()).into_token_stream()
        }
        TokenTree::Ident(name) if !punct(index.checked_sub(1), ':') => {
            let Some(Binding { value, owner, .. }) =
                bindings.iter().find(|binding| binding.name == *name)
            else {
                return token.to_token_stream();
            };
            let outer = |tokens: &TokenStream| substitute(tokens, &[], lifetime);
            match (punct(Some(index + 1), ':'), owner.as_ref().map(outer), outer(value)) {
                (true, Some(owner), value) => quote!(<#value as #owner>),
                (true, None, value) => quote!(<#value>),
                (false, _, value) => Group::new(Delimiter::None, value).into_token_stream(),
            }
        }
        _ => token.to_token_stream(),
    };
    let mut replaced = TokenStream::new();
    for (index, token) in tokens.iter().enumerate() {
        replace(index, token).to_tokens(&mut replaced);
    }
    replaced
}
