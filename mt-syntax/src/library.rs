//! How generated code reaches `mt_core`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote, quote_spanned};
use syn::{Path, Type};

use crate::expr::{Expr, Shape};

/// The path of the `mt_core` crate.
#[derive(Clone)]
pub struct Library(TokenStream);

impl Library {
    pub fn new(renamed: Option<&Path>) -> Self {
        Self(renamed.map_or_else(|| quote!(::mt_core), Path::to_token_stream))
    }

    /// The path with its tokens at `span`, so that an error about the whole call lands there.
    pub fn at(&self, span: Span) -> TokenStream {
        let mut moved = TokenStream::new();
        for mut token in self.0.clone() {
            // `$crate` is known by its span.
            if token.to_string() != "$crate" {
                token.set_span(span);
            }
            moved.append(token);
        }
        moved
    }

    /// What `any::<T>()` gives, written so that a missing `Generate` is one error, at `span`.
    pub fn default_generator(&self, ty: &Type, span: Span) -> TokenStream {
        let library = self.at(span);
        quote_spanned!(span=> #library::__private::invertible(
            |__mt_rng| <#ty as #library::Generate>::generate(__mt_rng),
            |__mt_value, __mt_choices| <#ty as #library::Generate>::__encode(__mt_value, __mt_choices),
        ))
    }

    /// A block in which the library's names need no import, and the user's own win over them.
    pub fn scope(&self, statements: TokenStream) -> TokenStream {
        let library = self.at(Span::call_site());
        quote!({ use #library::prelude::*; { use self::*; #statements } })
    }
}

impl ToTokens for Library {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.at(Span::call_site()));
    }
}

/// A generator, in which `(0..9).map(..)` means the generator's `map` and not the iterator's.
pub fn generator(expr: &Expr) -> Expr {
    let Shape::MethodCall { receiver, selector, name, arguments } = expr.shape() else {
        return expr.clone();
    };
    let is_combinator = ["map", "filter", "flat_map"].iter().any(|known| name == known);
    let receiver = match receiver.shape() {
        Shape::Range if is_combinator => quote!((&#receiver)),
        _ => generator(&receiver).0,
    };
    expr.with_call(quote!(#receiver #selector), &arguments)
}
