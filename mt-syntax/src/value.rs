//! Parses what follows a key.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitStr, Path, Result, Token, parenthesized, token};

use crate::code::{Code, List};
use crate::errors::fail;
use crate::expr::{Expr, Shape};
use crate::tokens::comma_separated;

pub struct Value<'a> {
    /// The key as it should be spelt, and an example of its use.
    pub name: &'a str,
    pub form: &'a str,
    pub key: &'a Ident,
    pub input: ParseStream<'a>,
}

impl Value<'_> {
    fn misused<T>(&self, guilty: &dyn ToTokens, fault: &str) -> Result<T> {
        fail(guilty, format!("`{}` {fault}; write `{}`", self.name, self.form))
    }

    pub fn assigned<T: Parse>(&self) -> Result<T> {
        if self.input.parse::<Token![=]>().is_err()
            || self.input.is_empty()
            || self.input.peek(Token![,])
        {
            return self.misused(self.key, "needs a value");
        }
        self.input.parse()
    }

    pub fn unquoted(&self) -> Result<Expr> {
        let expr: Expr = self.assigned()?;
        match syn::parse2::<LitStr>(expr.bare().0) {
            Ok(literal) => self.misused(&literal, "takes no quotes"),
            Err(_) => Ok(expr),
        }
    }

    pub fn code(&self) -> Result<Code> {
        Code::new(&self.unquoted()?)
    }

    pub fn list(&self) -> Result<List> {
        let syntax = self.unquoted()?;
        let mut items = Vec::new();
        match syntax.shape() {
            Shape::Array(elements) if elements.is_empty() => {
                return self.misused(&syntax, "cannot be an empty list");
            }
            Shape::Array(elements) => {
                for item in &elements {
                    items.push(Code::new(item)?);
                }
            }
            _ => items.push(Code::new(&syntax)?),
        }
        Ok(List { syntax, items })
    }

    pub fn path(&self) -> Result<Path> {
        let expr = self.unquoted()?;
        syn::parse2(expr.bare().0).or_else(|_| self.misused(&expr, "takes a name"))
    }

    pub fn ident(&self) -> Result<Ident> {
        let path = self.path()?;
        path.get_ident().cloned().map_or_else(|| self.misused(&path, "takes one identifier"), Ok)
    }

    pub fn callable(&self) -> Result<Code> {
        match self.code()? {
            Code::Value(value) => self.misused(&value, "takes a closure or a function's path"),
            code => Ok(code),
        }
    }

    pub fn names(&self) -> Result<Vec<Ident>> {
        let List { syntax, items } = self.list()?;
        let mut names = Vec::new();
        for item in &items {
            match syn::parse2(item.to_token_stream()) {
                Ok(name) => names.push(name),
                Err(_) => return self.misused(&syntax, "takes the names of other relations"),
            }
        }
        Ok(names)
    }

    /// A number from 0 to 1. A literal is checked here, and anything else when the test runs.
    pub fn fraction(&self) -> Result<Expr> {
        let expr = self.unquoted()?;
        let Ok(value) = expr.to_token_stream().to_string().replace([' ', '_'], "").parse::<f64>()
        else {
            return Ok(expr);
        };
        let excluded = if self.name == "min_degree" { 0.0 } else { 1.0 };
        if !(0.0..=1.0).contains(&value) || value == excluded {
            return self.misused(&expr, "takes a fraction between 0 and 1");
        }
        Ok(Expr(value.into_token_stream()))
    }

    /// A number from 1 up.
    pub fn count(&self) -> Result<Expr> {
        let expr = self.unquoted()?;
        if expr.to_token_stream().to_string() == "0" {
            return self.misused(&expr, "cannot be 0");
        }
        Ok(expr)
    }

    /// A literal, or the name of a constant.
    pub fn text(&self) -> Result<Expr> {
        let expr: Expr = self.assigned()?;
        match expr.shape() {
            Shape::Literal(_) if syn::parse2::<LitStr>(expr.bare().0).is_err() => {
                self.misused(&expr, "takes a text")
            }
            _ => Ok(expr),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        if self.input.peek(Token![=]) || self.input.peek(token::Paren) {
            return self.misused(self.key, "takes no value");
        }
        Ok(true)
    }

    pub fn bindings<T: Parse>(&self) -> Result<Vec<T>> {
        if !self.input.peek(token::Paren) {
            return self.misused(self.key, "takes names in parentheses");
        }
        let content;
        parenthesized!(content in self.input);
        let named =
            content.peek(Ident::peek_any) && (content.peek2(Token![=]) || content.peek2(Token![:]));
        if !named {
            content.parse::<TokenStream>()?;
            return self.misused(self.key, "needs a name for each value");
        }
        comma_separated(&content)
    }
}
