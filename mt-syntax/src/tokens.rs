//! Small questions about the user's tokens.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};
use syn::buffer::Cursor;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Path, Result, Token, Type};

/// A span at which errors point to `tokens`, but lints still know the code to be generated.
pub fn blaming(tokens: &dyn ToTokens) -> Span {
    Span::call_site().located_at(Spanned::span(&tokens))
}

/// Looks through parentheses, and the invisible ones around a `macro_rules!` fragment.
pub fn bare_type(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare_type(&group.elem),
        Type::Paren(paren) => bare_type(&paren.elem),
        _ => ty,
    }
}

pub fn ends_with(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|segment| segment.ident == name)
}

/// What is inside `tokens`, if they are one group with this delimiter.
pub(crate) fn enclosed(tokens: &TokenStream, delimiter: Delimiter) -> Option<TokenStream> {
    let mut trees = tokens.clone().into_iter();
    match (trees.next()?, trees.next()) {
        (TokenTree::Group(group), None) if group.delimiter() == delimiter => Some(group.stream()),
        _ => None,
    }
}

/// A group like `group`, around other tokens.
pub fn regrouped(group: &Group, inner: TokenStream) -> TokenTree {
    let mut regrouped = Group::new(group.delimiter(), inner);
    regrouped.set_span(group.span());
    regrouped.into()
}

/// The parts between the commas, without the empty ones.
pub fn split_at_commas(tokens: &TokenStream) -> Vec<TokenStream> {
    let (mut parts, mut part) = (Vec::new(), TokenStream::new());
    for token in tokens.clone() {
        if !is_punct(&token, ',') {
            part.append(token);
        } else if !part.is_empty() {
            parts.push(std::mem::take(&mut part));
        }
    }
    if !part.is_empty() {
        parts.push(part);
    }
    parts
}

/// The tokens that were parsed from `start` on.
pub(crate) fn since(mut start: Cursor<'_>, input: ParseStream<'_>) -> TokenStream {
    let mut tokens = TokenStream::new();
    while start < input.cursor()
        && let Some((token, next)) = start.token_tree()
    {
        tokens.append(token);
        start = next;
    }
    tokens
}

pub(crate) fn starts_a_path(input: ParseStream<'_>) -> bool {
    let is_keyword = |word: Ident| ["self", "Self", "super", "crate"].iter().any(|it| word == it);
    input.peek(syn::Ident)
        || input.peek(Token![::])
        || input.peek(Token![<])
        || input.cursor().ident().is_some_and(|(word, _)| is_keyword(word))
}

/// As `parse_terminated`, which would compile a `Punctuated` for each `T`.
pub(crate) fn comma_separated<T: Parse>(input: ParseStream<'_>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(input.parse()?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(items)
}

/// The first use of `name` other than as a field or method, also inside a format string.
pub fn find(tokens: TokenStream, name: &str) -> Option<TokenTree> {
    let mut dots = 0;
    tokens.into_iter().find_map(|token| {
        let is_member = dots == 1;
        dots = if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '.') {
            dots + 1
        } else {
            0
        };
        match &token {
            TokenTree::Group(group) => find(group.stream(), name),
            TokenTree::Ident(ident) => (ident == name && !is_member).then_some(token),
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                [format!("{{{name}}}"), format!("{{{name}:"), format!("{name}$")]
                    .iter()
                    .any(|form| text.contains(form))
                    .then_some(token)
            }
            TokenTree::Punct(_) => None,
        }
    })
}

pub fn mentions(tokens: &dyn ToTokens, name: &Ident) -> bool {
    find(tokens.to_token_stream(), &name.to_string()).is_some()
}

pub fn awaits(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => awaits(group.stream()),
        other => other.to_string() == "await",
    })
}

/// The tokens on one line, spaced as the user spaced them.
pub fn as_written(tokens: TokenStream) -> String {
    let mut text = String::new();
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        if previous.as_ref().is_some_and(|previous| is_spaced(previous, &token)) {
            text.push(' ');
        }
        match &token {
            TokenTree::Group(group) => {
                let inner = as_written(group.stream());
                let is_list =
                    group.stream().into_iter().filter(|token| is_punct(token, ',')).count() > 1;
                let inner = if is_list { inner.trim_end_matches(',') } else { &inner };
                text += &match group.delimiter() {
                    Delimiter::Parenthesis => format!("({inner})"),
                    Delimiter::Bracket => format!("[{inner}]"),
                    Delimiter::Brace if inner.is_empty() => "{}".to_owned(),
                    Delimiter::Brace => format!("{{ {inner} }}"),
                    Delimiter::None => inner.to_owned(),
                };
            }
            _ => text += &token.to_string(),
        }
        previous = Some(token);
    }
    text
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn is_spaced(before: &TokenTree, after: &TokenTree) -> bool {
    match (before, after) {
        (TokenTree::Punct(punct), _) if punct.spacing() == Spacing::Joint => false,
        (_, TokenTree::Punct(punct)) if ".,;?".contains(punct.as_char()) => false,
        (TokenTree::Ident(_), TokenTree::Ident(_) | TokenTree::Literal(_)) => true,
        // Only the compiler knows where a token is.
        _ if !proc_macro::is_available() => true,
        _ => {
            let (end, start) = (before.span().unwrap().end(), after.span().unwrap().start());
            (end.line(), end.column()) != (start.line(), start.column())
        }
    }
}

/// The tokens, with those of each group in its place.
pub fn flattened(tokens: TokenStream) -> Vec<TokenTree> {
    let mut found = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => found.append(&mut flattened(group.stream())),
            leaf => found.push(leaf),
        }
    }
    found
}
