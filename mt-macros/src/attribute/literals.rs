//! Collects the numbers and texts in the body of a function, for the generators to try.

use mt_syntax::tokens::{is_punct, split_at_commas};
use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;
use syn::Lit;

/// Of each kind. A run of the default budget would not get round to more.
const MOST: usize = 128;

/// A longer text is a message or a table, and no value that the function looks for.
const LONGEST: usize = 64;

#[derive(Default)]
struct Literals {
    /// Each as the code that makes it.
    integers: Vec<TokenStream>,
    floats: Vec<TokenStream>,
    texts: Vec<TokenStream>,
    seen: Vec<String>,
}

/// The value of `Literals` in the module `private`.
pub fn of(body: &TokenStream, private: &TokenStream) -> TokenStream {
    let mut literals = Literals::default();
    literals.collect(body);
    let Literals { integers, floats, texts, .. } = literals;
    quote!(const { #private::Literals { integers: &[#(#integers),*], floats: &[#(#floats),*], texts: &[#(#texts),*] } })
}

impl Literals {
    fn collect(&mut self, tokens: &TokenStream) {
        let tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let follows = |back: usize, sign| at >= back && is_punct(&tokens[at - back], sign);
            match token {
                TokenTree::Group(_) if follows(1, '#') => {}
                TokenTree::Group(group) => {
                    let name = at.checked_sub(1 + usize::from(follows(1, '!')));
                    let count = name.map_or(usize::MAX, |name| values_in(&tokens[name]));
                    for argument in split_at_commas(&group.stream()).iter().take(count) {
                        self.collect(argument);
                    }
                }
                // The position of a tuple's field.
                TokenTree::Literal(_) if follows(1, '.') && !follows(2, '.') => {}
                TokenTree::Literal(literal) => {
                    self.literal(literal, 1);
                    if follows(1, '-') {
                        self.literal(literal, -1);
                    }
                }
                _ => {}
            }
        }
    }

    /// The generators lean to 0 and 1 anyway.
    fn literal(&mut self, literal: &Literal, sign: i8) {
        match Lit::new(literal.clone()) {
            Lit::Int(integer) => {
                if let Ok(value @ 2..) = integer.base10_digits().parse::<i128>() {
                    self.integer(value * i128::from(sign));
                }
            }
            Lit::Float(float) => {
                let value = float.base10_digits().parse().unwrap_or(0.0) * f64::from(sign);
                if value != 0.0 && value.abs() != 1.0 {
                    // As a float, it would raise the lints that the user allowed on the original.
                    let bits = value.to_bits();
                    add(
                        &mut self.floats,
                        &mut self.seen,
                        quote!(::core::primitive::f64::from_bits(#bits)),
                    );
                }
            }
            Lit::Byte(byte) => {
                self.integer(byte.value().into());
                self.text(&[byte.value()]);
            }
            Lit::Char(character) => self.text(character.value().to_string().as_bytes()),
            Lit::Str(text) => self.text(text.value().as_bytes()),
            Lit::ByteStr(bytes) => self.text(&bytes.value()),
            _ => {}
        }
    }

    fn integer(&mut self, value: i128) {
        add(&mut self.integers, &mut self.seen, quote!(#value));
    }

    fn text(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() && bytes.len() <= LONGEST {
            let text = Literal::byte_string(bytes);
            add(&mut self.texts, &mut self.seen, quote!(#text));
        }
    }
}

fn add(list: &mut Vec<TokenStream>, seen: &mut Vec<String>, value: TokenStream) {
    let text = value.to_string();
    if list.len() < MOST && !seen.contains(&text) {
        list.push(value);
        seen.push(text);
    }
}

/// How many arguments of a macro come before its message.
fn values_in(name: &TokenTree) -> usize {
    let TokenTree::Ident(name) = name else { return usize::MAX };
    match name.to_string().trim_start_matches("debug_") {
        "panic" | "unreachable" | "todo" | "unimplemented" | "println" | "eprintln" => 0,
        "assert" => 1,
        "assert_eq" | "assert_ne" => 2,
        _ => usize::MAX,
    }
}
