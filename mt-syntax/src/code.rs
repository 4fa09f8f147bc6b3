//! The value of a key that takes code: a closure, a function's path, or a library value.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Result;

use crate::errors::{fail, nearest};
use crate::expr::{ClosureParts, Expr, Shape};
use crate::pattern::Parameter;
use crate::tokens::find;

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
    pub syntax: Expr,
    /// The parameter list, for an error to point at.
    pub head: TokenStream,
    pub plain: Vec<Parameter>,
    pub marked: Vec<(Marker, Parameter)>,
    /// The arrow and the type, or nothing.
    pub output: TokenStream,
    pub body: Expr,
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
        Ok(match expr.shape() {
            Shape::Closure(parts) => Self::Closure(Closure::new(expr.bare(), parts)?),
            Shape::Path(_) => Self::Path(expr.bare()),
            _ => Self::Value(expr.bare()),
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
    fn new(syntax: Expr, parts: ClosureParts) -> Result<Self> {
        let ClosureParts { keywords, head, parameters, output, body } = parts;
        if let Some(keyword) = find(keywords, "async") {
            return fail(keyword, "this closure cannot be `async`; outputs arrive already awaited");
        }
        let mut closure =
            Self { syntax, head, plain: Vec::new(), marked: Vec::new(), output, body };
        for parameter in parameters {
            match parameter.marker()? {
                None if closure.marked.is_empty() => closure.plain.push(parameter),
                None => {
                    return fail(
                        parameter,
                        "plain parameters come first; move this before the marked ones",
                    );
                }
                Some(marker) if closure.marked.iter().any(|(other, _)| *other == marker) => {
                    return fail(parameter, "this marker is given twice; remove one");
                }
                Some(marker) => closure.marked.push((marker, parameter)),
            }
        }
        Ok(closure)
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
}
