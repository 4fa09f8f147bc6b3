//! The value of a key that takes code: a closure, a function's path, or a library value.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, ExprClosure, Pat, Result, Token, Type};

use crate::errors::{fail, nearest};
use crate::tokens::bare_expr;

#[derive(Clone)]
pub enum Code {
    Closure(Closure),
    Path(Expr),
    Value(Expr),
}

/// One piece of code, or several in square brackets.
#[derive(Clone)]
pub struct List {
    pub syntax: Expr,
    pub items: Vec<Code>,
}

#[derive(Clone)]
pub struct Closure {
    pub syntax: ExprClosure,
    pub plain: Vec<Parameter>,
    pub marked: Vec<(Marker, Parameter)>,
}

#[derive(Clone)]
pub struct Parameter {
    pub attributes: Vec<Attribute>,
    pub pattern: Pat,
    pub ty: Option<Type>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Rng,
    Output,
    Inputs,
}

const MARKERS: [(&str, Marker); 3] =
    [("rng", Marker::Rng), ("output", Marker::Output), ("inputs", Marker::Inputs)];

impl Code {
    pub fn new(expr: &Expr) -> Result<Self> {
        Ok(match bare_expr(expr) {
            Expr::Closure(closure) => Self::Closure(Closure::new(closure)?),
            path @ Expr::Path(_) => Self::Path(path.clone()),
            value => Self::Value(value.clone()),
        })
    }

    pub fn marked(&self, wanted: Marker) -> Option<&Parameter> {
        let Self::Closure(closure) = self else { return None };
        closure.marked.iter().find(|(marker, _)| *marker == wanted).map(|(_, parameter)| parameter)
    }

    pub fn wants(&self, marker: Marker) -> bool {
        self.marked(marker).is_some()
    }
}

impl List {
    pub(crate) fn items_of(list: &Option<Self>) -> &[Code] {
        list.as_ref().map_or(&[], |list| &list.items)
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Closure(closure) => closure.syntax.to_tokens(tokens),
            Self::Path(expr) | Self::Value(expr) => expr.to_tokens(tokens),
        }
    }
}

impl Closure {
    fn new(syntax: &ExprClosure) -> Result<Self> {
        if let Some(keyword) = syntax.asyncness {
            return fail(keyword, "this closure cannot be `async`; outputs arrive already awaited");
        }
        let mut closure = Self { syntax: syntax.clone(), plain: Vec::new(), marked: Vec::new() };
        for input in &syntax.inputs {
            let parameter: Parameter = syn::parse2(input.to_token_stream())?;
            match parameter.marker()? {
                None if closure.marked.is_empty() => closure.plain.push(parameter),
                None => {
                    return fail(
                        input,
                        "plain parameters come first; move this before the marked ones",
                    );
                }
                Some(marker) if closure.marked.iter().any(|(other, _)| *other == marker) => {
                    return fail(input, "this marker is given twice; remove one");
                }
                Some(marker) => closure.marked.push((marker, parameter)),
            }
        }
        Ok(closure)
    }

    /// The parameter list, for an error to point at.
    pub fn head(&self) -> TokenStream {
        let ExprClosure { inputs_begin, inputs, inputs_end, .. } = &self.syntax;
        quote::quote!(#inputs_begin #inputs #inputs_end)
    }
}

impl Parameter {
    fn marker(&self) -> Result<Option<Marker>> {
        let attribute = match self.attributes.as_slice() {
            [] => return Ok(None),
            [only] => only,
            [_, second, ..] => {
                return fail(
                    second,
                    "a parameter takes one marker; give this one a parameter of its own",
                );
            }
        };
        let name = attribute.meta.to_token_stream().to_string();
        if let Some(&(_, marker)) = MARKERS.iter().find(|(known, _)| *known == name) {
            return Ok(Some(marker));
        }
        match nearest(&name, MARKERS.map(|(known, _)| known)) {
            Some(known) => {
                fail(attribute, format!("unknown marker `#[{name}]`; did you mean `#[{known}]`?"))
            }
            None => fail(
                attribute,
                format!("unknown marker `#[{name}]`; write `#[rng]`, `#[output]` or `#[inputs]`"),
            ),
        }
    }

    /// The number of fields, if the pattern spells out a whole tuple.
    pub fn tuple_len(&self) -> Option<usize> {
        let Pat::Tuple(tuple) = &self.pattern else { return None };
        tuple.elems.iter().all(|field| !matches!(field, Pat::Rest(_))).then_some(tuple.elems.len())
    }
}

impl Parse for Parameter {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let pattern = Pat::parse_single(input)?;
        let ty = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { attributes, pattern, ty })
    }
}
