//! The parameter of a closure or a function, and its pattern as tokens.

use std::rc::Rc;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, ExprPath, Ident, Result, Token, Type, token};

use crate::tokens::{comma_separated, enclosed, is_punct, since, starts_a_path};

#[derive(Clone)]
pub struct Parameter {
    pub attributes: Rc<Vec<Attribute>>,
    pub pattern: Pattern,
    pub ty: Option<Rc<Type>>,
}

#[derive(Clone)]
pub struct Pattern(TokenStream);

impl Parameter {
    /// The number of fields, if the pattern spells out a whole tuple.
    pub fn tuple_len(&self) -> Option<usize> {
        let fields = self.pattern.fields()?;
        fields.iter().all(|field| field.0.to_string() != "..").then_some(fields.len())
    }
}

impl Pattern {
    /// The name, if this is no more than one such as `x` or `mut x`.
    pub fn name(&self) -> Option<Ident> {
        let binding = |input: ParseStream<'_>| {
            input.parse::<Option<Token![ref]>>()?;
            input.parse::<Option<Token![mut]>>()?;
            input.parse()
        };
        binding.parse2(self.0.clone()).ok()
    }

    /// The fields, if this is a tuple.
    pub fn fields(&self) -> Option<Vec<Self>> {
        if let Some(fragment) = enclosed(&self.0, Delimiter::None) {
            return Self(fragment).fields();
        }
        let inner = enclosed(&self.0, Delimiter::Parenthesis)?;
        let is_one = syn::parse2::<Self>(inner.clone()).is_ok();
        comma_separated.parse2(inner).ok().filter(|_| !is_one)
    }

    pub fn is_reference(&self) -> bool {
        self.0.clone().into_iter().next().is_some_and(|first| is_punct(&first, '&'))
    }
}

impl Parse for Parameter {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes = Rc::new(input.call(Attribute::parse_outer)?);
        let pattern = input.parse()?;
        let ty = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { attributes, pattern, ty: ty.map(Rc::new) })
    }
}

impl Parse for Pattern {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let start = input.cursor();
        while !input.is_empty() {
            if input.peek(token::Group) {
                input.parse::<TokenTree>()?;
            } else if starts_a_path(input) {
                input.parse::<ExprPath>()?;
            } else if input.peek(Token![,]) || input.peek(Token![|]) || input.peek(Token![:]) {
                break;
            } else {
                input.parse::<TokenTree>()?;
            }
        }
        if start == input.cursor() {
            return Err(input.error("expected a pattern"));
        }
        Ok(Self(since(start, input)))
    }
}

impl ToTokens for Parameter {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (attributes, pattern, ty) = (&*self.attributes, &self.pattern, self.ty.iter());
        tokens.extend(quote::quote!(#(#attributes)* #pattern #(: #ty)*));
    }
}

impl ToTokens for Pattern {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}
