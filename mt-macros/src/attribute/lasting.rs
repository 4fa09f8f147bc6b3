//! Lets a closure build an input such as `Word<'a>` from a text that it has just made.
//!
//! Such an input outlives the closure. So what its constructor borrows, as in `Word::new(&text)`,
//! is replaced by a copy that lasts.

use mt_syntax::signature::Call;
use mt_syntax::tokens::{flattened, is_punct, regrouped};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

/// The names of the types among the arguments that have a lifetime.
pub fn borrowing_types(call: &Call) -> Vec<String> {
    let mut names = Vec::new();
    for argument in call.arguments() {
        let tokens = flattened(argument.owned.to_token_stream());
        for window in tokens.windows(4) {
            if is_punct(&window[1], '<')
                && is_punct(&window[2], '\'')
                && window[3].to_string() != "static"
            {
                names.push(window[0].to_string());
            }
        }
    }
    if !names.is_empty() {
        names.push("Self".to_owned());
    }
    names
}

pub fn rewritten(code: TokenStream, types: &[String], private: &TokenStream) -> TokenStream {
    if types.is_empty() {
        return code;
    }
    let (tokens, mut result) = (Vec::from_iter(code), TokenStream::new());
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            result.append(token.clone());
            continue;
        };
        let is_type = |back: usize| at >= back && types.contains(&tokens[at - back].to_string());
        let is_pattern = tokens
            .get(at + 1)
            .is_some_and(|next| ["=", "|", ":", "if", "in"].contains(&&*next.to_string()));
        let is_constructor =
            !is_pattern && (is_type(1) || (is_type(4) && is_punct(&tokens[at - 2], ':')));
        if at >= 2 && tokens[at - 2].to_string() == "matches" {
            result.append(token.clone());
            continue;
        }
        let inner = rewritten(group.stream(), types, private);
        result.append(regrouped(
            group,
            if is_constructor { arguments(group, inner, private) } else { inner },
        ));
    }
    result
}

fn arguments(group: &Group, inner: TokenStream, private: &TokenStream) -> TokenStream {
    let (tokens, mut result) = (Vec::from_iter(inner), TokenStream::new());
    for argument in tokens.split_inclusive(|token| is_punct(token, ',')) {
        let is_named = group.delimiter() == Delimiter::Brace
            && argument.get(1).is_some_and(|second| is_punct(second, ':'));
        let (name, value) = argument.split_at(if is_named { 2 } else { 0 });
        let (value, comma) = value.split_at(
            value.len() - usize::from(value.last().is_some_and(|last| is_punct(last, ','))),
        );
        let text: String = value.iter().map(TokenTree::to_string).collect();
        let is_shared = matches!(value, [first, second, ..] if is_punct(first, '&') && second.to_string() != "mut");
        let is_borrow = is_shared || text.ends_with(".as_str()");
        // An open `<` means that the comma was one between generic arguments.
        if is_borrow && text.matches('<').count() == text.matches('>').count() {
            result.extend(quote!(#(#name)* #private::Lasting(#(#value)*).keep() #(#comma)*));
        } else {
            result.append_all(argument);
        }
    }
    result
}
