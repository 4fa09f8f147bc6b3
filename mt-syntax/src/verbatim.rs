//! Hides from `syn` what it reads only with its feature `full`, and brings it back afterwards.
//!
//! In a type, that is `use<..>`, and a constant with more than operators and calls. On the way, a
//! fragment such as `$sum` gets the parentheses that it needs.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{TokenStreamExt, quote};

use crate::tokens::{is_punct, regrouped};

const USE: &str = "__mt_use";
const CONSTANT: &str = "__mt_constant";

/// The bodies of functions stay as they are.
pub fn hide(tokens: TokenStream) -> TokenStream {
    hidden(tokens.clone(), false).unwrap_or(tokens)
}

pub fn reveal(tokens: TokenStream) -> TokenStream {
    revealed(tokens.clone()).unwrap_or(tokens)
}

/// `None` if nothing changes: a group that is built anew has one span for both of its delimiters.
fn hidden(tokens: TokenStream, is_array: bool) -> Option<TokenStream> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let (mut result, mut has_changed) = (TokenStream::new(), false);
    let (mut angles, mut is_function) = (0_usize, false);
    for (at, token) in tokens.iter().enumerate() {
        let follows = |sign| at > 0 && is_punct(&tokens[at - 1], sign);
        let replacement = match (token, tokens.get(at + 1)) {
            (TokenTree::Ident(word), Some(next)) if word == "use" && is_punct(next, '<') => {
                Some(Ident::new(USE, word.span()).into())
            }
            (TokenTree::Ident(word), Some(TokenTree::Ident(_))) if word == "fn" => {
                is_function = true;
                None
            }
            (TokenTree::Group(group), _) => match group.delimiter() {
                Delimiter::Brace
                    if angles > 0 && (follows('<') || follows(',') || follows('=')) =>
                {
                    constant(group.stream()).map(|inner| regrouped(group, inner))
                }
                Delimiter::Brace if std::mem::take(&mut is_function) => None,
                Delimiter::None if has_operator(group) => {
                    Some(Group::new(Delimiter::Parenthesis, hide(group.stream())).into())
                }
                kind => hidden(group.stream(), kind == Delimiter::Bracket)
                    .map(|inner| regrouped(group, inner)),
            },
            _ => None,
        };
        angles += usize::from(is_punct(token, '<'));
        angles = angles.saturating_sub(usize::from(is_punct(token, '>') && !follows('-')));
        has_changed |= replacement.is_some();
        result.append(replacement.unwrap_or_else(|| token.clone()));
        if is_array
            && is_punct(token, ';')
            && let Some(length) = constant(tokens[at + 1..].iter().cloned().collect())
        {
            return Some(quote!(#result #length));
        }
    }
    has_changed.then_some(result)
}

fn constant(tokens: TokenStream) -> Option<TokenStream> {
    let name = Ident::new(CONSTANT, proc_macro2::Span::call_site());
    syn::parse2::<syn::Expr>(tokens.clone()).is_err().then(|| quote!(#name!(#tokens)))
}

/// Whether a `macro_rules!` fragment is an expression that needs parentheses. The compiler
/// disregards the invisible ones in what a macro returns.
fn has_operator(fragment: &Group) -> bool {
    use syn::Expr::{Binary, Cast};
    matches!(syn::parse2(fragment.stream()), Ok(Binary(_) | Cast(_)))
        && syn::parse2::<syn::Type>(fragment.stream()).is_err()
}

fn revealed(tokens: TokenStream) -> Option<TokenStream> {
    let (mut result, mut has_changed, mut tokens) = (TokenStream::new(), false, tokens.into_iter());
    while let Some(token) = tokens.next() {
        let replacement = match &token {
            TokenTree::Ident(word) if word == USE => {
                Some(TokenTree::from(Ident::new("use", word.span())).into())
            }
            TokenTree::Ident(word) if word == CONSTANT => match tokens.nth(1) {
                Some(TokenTree::Group(group)) => Some(group.stream()),
                _ => None,
            },
            TokenTree::Group(group) => {
                revealed(group.stream()).map(|inner| regrouped(group, inner).into())
            }
            _ => None,
        };
        has_changed |= replacement.is_some();
        result.extend(replacement.unwrap_or_else(|| token.into()));
    }
    has_changed.then_some(result)
}
