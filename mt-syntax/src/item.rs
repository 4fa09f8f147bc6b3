//! A function or an `impl` block. Only heads are parsed: a body stays the tokens that it was.

use std::rc::Rc;

use proc_macro2::extra::DelimSpan;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{
    Attribute, Generics, Ident, Lifetime, LitStr, Path, Result, ReturnType, Token, Type,
    Visibility, braced, parenthesized, parse_quote, token,
};

use crate::errors::fail;
use crate::pattern::Parameter;
use crate::tokens::{comma_separated, is_punct, since};

pub struct Item {
    pub attributes: Vec<Attribute>,
    pub kind: Kind,
}

pub enum Kind {
    Function(Box<Definition>),
    Impl(Box<ImplHead>, Vec<Item>),
    Other(TokenStream),
}

/// A function with a body.
pub struct Definition {
    pub visibility: Visibility,
    /// Such as `async` and `unsafe`.
    pub qualifiers: TokenStream,
    pub ident: Ident,
    pub generics: Generics,
    pub inputs: Vec<Input>,
    /// What is between the parentheses.
    pub parameter_list: TokenStream,
    pub output: ReturnType,
    pub body: TokenStream,
    pub braces: DelimSpan,
    /// All but the outer attributes.
    pub tokens: TokenStream,
}

/// A function's parameter. `self` has a name and a type, like any other.
pub struct Input {
    pub name: Option<Ident>,
    pub ty: Rc<Type>,
    pub tokens: TokenStream,
}

pub struct ImplHead {
    pub generics: Generics,
    pub trait_: Option<Path>,
    pub self_ty: Type,
    pub inner_attributes: Vec<Attribute>,
    tokens: TokenStream,
    brace: token::Brace,
}

impl Definition {
    pub fn inner_attributes(&self) -> Vec<Attribute> {
        let leading = |input: ParseStream<'_>| {
            let attributes = input.call(Attribute::parse_inner);
            input.parse::<TokenStream>().and(attributes)
        };
        leading.parse2(self.body.clone()).unwrap_or_default()
    }

    pub fn qualifier(&self, keyword: &str) -> Option<TokenTree> {
        self.qualifiers.clone().into_iter().find(|token| token.to_string() == keyword)
    }

    pub fn receiver(&self) -> Option<&Input> {
        self.inputs.first().filter(|first| first.name.as_ref().is_some_and(|name| name == "self"))
    }
}

impl Parse for Item {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        if let Some(mut item) = fragment(input) {
            attributes.append(&mut item.attributes);
            return input.parse::<TokenTree>().map(|_| Self { attributes, kind: item.kind });
        }
        let start = input.cursor();
        let (visibility, qualifiers) = (input.parse()?, qualifiers(input)?);
        let kind = if input.peek(Token![fn]) {
            function(start, visibility, qualifiers, input)?
        } else if input.peek(Token![impl]) {
            implementation(start, input)?
        } else {
            // It ends with a semicolon, or with the braces of a macro.
            let mut is_macro = true;
            while !input.is_empty() {
                is_macro &= !input.peek(Token![=]);
                let is_last = input.peek(Token![;]) || (is_macro && input.peek(token::Brace));
                input.parse::<TokenTree>()?;
                if is_last {
                    break;
                }
            }
            Kind::Other(since(start, input))
        };
        Ok(Self { attributes, kind })
    }
}

/// The item that comes next, if it is a fragment of `macro_rules!`.
fn fragment(input: ParseStream<'_>) -> Option<Item> {
    let (inside, ..) = input.cursor().group(Delimiter::None)?;
    let is_whole = match inside.token_stream().into_iter().last()? {
        TokenTree::Group(last) => last.delimiter() == Delimiter::Brace,
        last => is_punct(&last, ';'),
    };
    syn::parse2(inside.token_stream()).ok().filter(|_| is_whole)
}

fn qualifiers(input: ParseStream<'_>) -> Result<TokenStream> {
    let mut qualifiers = TokenStream::new();
    let is_qualifier = |word: &Ident| {
        ["default", "const", "async", "unsafe", "extern"].iter().any(|known| word == known)
    };
    while input.fork().call(Ident::parse_any).is_ok_and(|word| is_qualifier(&word)) {
        qualifiers.append(input.call(Ident::parse_any)?);
        input.parse::<Option<LitStr>>()?;
    }
    Ok(qualifiers)
}

fn function(
    start: syn::buffer::Cursor<'_>,
    visibility: Visibility,
    qualifiers: TokenStream,
    input: ParseStream<'_>,
) -> Result<Kind> {
    input.parse::<Token![fn]>()?;
    let (ident, mut generics) = (input.parse()?, input.parse::<Generics>()?);
    let content;
    parenthesized!(content in input);
    let parameter_list = content.cursor().token_stream();
    let (inputs, output) = (comma_separated(&content)?, input.parse()?);
    generics.where_clause = input.parse()?;
    if input.parse::<Option<Token![;]>>()?.is_some() {
        return Ok(Kind::Other(since(start, input)));
    }
    let content;
    let braces = braced!(content in input).span;
    let (body, tokens) = (content.parse()?, since(start, input));
    let definition = Definition {
        visibility,
        qualifiers,
        ident,
        generics,
        inputs,
        parameter_list,
        output,
        body,
        braces,
        tokens,
    };
    Ok(Kind::Function(Box::new(definition)))
}

fn implementation(start: syn::buffer::Cursor<'_>, input: ParseStream<'_>) -> Result<Kind> {
    input.parse::<Token![impl]>()?;
    let (mut generics, first) = (input.parse::<Generics>()?, input.cursor());
    let (mut trait_, mut self_ty) = (None, input.parse()?);
    if input.peek(Token![for]) {
        trait_ = Some(syn::parse2(since(first, input))?);
        input.parse::<Token![for]>()?;
        self_ty = input.parse()?;
    }
    generics.where_clause = input.parse()?;
    let (tokens, mut members) = (since(start, input), Vec::new());
    let content;
    let brace = braced!(content in input);
    let inner_attributes = content.call(Attribute::parse_inner)?;
    while !content.is_empty() {
        members.push(content.parse()?);
    }
    let head = ImplHead { generics, trait_, self_ty, inner_attributes, tokens, brace };
    Ok(Kind::Impl(Box::new(head), members))
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        input.call(Attribute::parse_outer)?;
        let start = input.cursor();
        let (name, ty) = if receiver(&input.fork()).is_ok() {
            receiver(input)?
        } else {
            let Parameter { pattern, ty, .. } = input.parse()?;
            let Some(ty) = ty else { return fail(pattern, "expected a parameter with a type") };
            (pattern.name(), ty)
        };
        Ok(Self { name, ty, tokens: since(start, input) })
    }
}

fn receiver(input: ParseStream<'_>) -> Result<(Option<Ident>, Rc<Type>)> {
    let and: Option<Token![&]> = input.parse()?;
    input.parse::<Option<Lifetime>>()?;
    let (mutability, name) =
        (input.parse::<Option<Token![mut]>>()?, input.parse::<Token![self]>()?);
    let this = Ident::new("Self", name.span);
    let ty = match input.parse::<Option<Token![:]>>()? {
        Some(_) => input.parse()?,
        None if and.is_some() => parse_quote!(#and #mutability #this),
        None => parse_quote!(#this),
    };
    Ok((Some(name.into()), Rc::new(ty)))
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.attributes);
        match &self.kind {
            Kind::Function(definition) => definition.tokens.to_tokens(tokens),
            Kind::Other(own) => own.to_tokens(tokens),
            Kind::Impl(head, members) => {
                let inner = &head.inner_attributes;
                head.tokens.to_tokens(tokens);
                head.brace.surround(tokens, |it| it.extend(quote!(#(#inner)* #(#members)*)));
            }
        }
    }
}
