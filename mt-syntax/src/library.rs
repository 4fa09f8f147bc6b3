//! How generated code reaches `mt_core`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote, quote_spanned};
use syn::{Expr, Path, Type, parse_quote};

use crate::tokens::bare_expr;

/// The path of the `mt_core` crate.
#[derive(Clone)]
pub struct Library(Path);

impl Library {
    pub fn new(renamed: Option<&Path>) -> Self {
        Self(renamed.cloned().unwrap_or_else(|| parse_quote!(::mt_core)))
    }

    /// The path with its tokens at `span`, so that an error about the whole call lands there.
    pub fn at(&self, span: Span) -> TokenStream {
        let mut moved = TokenStream::new();
        for mut token in self.0.to_token_stream() {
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
        quote_spanned!(span=> #library::prelude::from_fn(|__mt_rng| <#ty as #library::Generate>::generate(__mt_rng)))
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
    let Expr::MethodCall(call) = bare_expr(expr) else { return expr.clone() };
    let is_combinator = ["map", "filter", "flat_map"].iter().any(|name| call.method == name);
    let receiver = match bare_expr(&call.receiver) {
        range @ Expr::Range(_) if is_combinator => parse_quote!((&(#range))),
        _ => generator(&call.receiver),
    };
    Expr::MethodCall(syn::ExprMethodCall { receiver: Box::new(receiver), ..call.clone() })
}
