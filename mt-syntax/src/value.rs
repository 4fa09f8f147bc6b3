//! Parses what follows a key.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Ident, Lit, Path, Result, Token, parenthesized, parse_quote, token};

use crate::code::{Code, List};
use crate::errors::fail;
use crate::tokens::bare_expr;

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
        match bare_expr(&expr) {
            Expr::Lit(literal) if matches!(literal.lit, Lit::Str(_)) => {
                self.misused(literal, "takes no quotes")
            }
            _ => Ok(expr),
        }
    }

    pub fn code(&self) -> Result<Code> {
        Code::new(&self.unquoted()?)
    }

    pub fn list(&self) -> Result<List> {
        let syntax = self.unquoted()?;
        let mut items = Vec::new();
        match bare_expr(&syntax) {
            Expr::Array(array) if array.elems.is_empty() => {
                return self.misused(array, "cannot be an empty list");
            }
            Expr::Array(array) => {
                for item in &array.elems {
                    items.push(Code::new(item)?);
                }
            }
            single => items.push(Code::new(single)?),
        }
        Ok(List { syntax, items })
    }

    pub fn path(&self) -> Result<Path> {
        let expr = self.unquoted()?;
        match bare_expr(&expr) {
            Expr::Path(path) => Ok(path.path.clone()),
            _ => self.misused(&expr, "takes a name"),
        }
    }

    pub fn ident(&self) -> Result<Ident> {
        let path = self.path()?;
        path.get_ident().cloned().map_or_else(|| self.misused(&path, "takes one identifier"), Ok)
    }

    pub fn function(&self) -> Result<Expr> {
        let expr = self.unquoted()?;
        if matches!(bare_expr(&expr), Expr::Path(_)) {
            Ok(expr)
        } else {
            self.misused(&expr, "takes a function's path")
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
        let excluded = if self.name == "tolerate" { 1.0 } else { 0.0 };
        if !(0.0..=1.0).contains(&value) || value == excluded {
            return self.misused(&expr, "takes a fraction between 0 and 1");
        }
        Ok(parse_quote!(#value))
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
        // `parse_terminated` would compile a `Punctuated` for each `T`.
        let mut bindings = Vec::new();
        while !content.is_empty() {
            bindings.push(content.parse()?);
            if !content.is_empty() {
                content.parse::<Token![,]>()?;
            }
        }
        Ok(bindings)
    }
}
