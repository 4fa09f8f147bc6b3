//! Small questions about syntax trees.

use quote::ToTokens;
use syn::parse::Parse;
use syn::{Expr, FnArg, Ident, Pat, Type};

use crate::unknown::{Result, Unknown};

/// The whole tree of what the attribute's parser keeps as tokens.
pub fn parsed<T: Parse>(tokens: &dyn ToTokens) -> Result<T> {
    syn::parse2(tokens.to_token_stream()).map_err(|_| Unknown::new("cannot read this code"))
}

pub fn pattern(tokens: &dyn ToTokens) -> Result<Pat> {
    parsed(&quote::quote!(|#tokens| ())).map(|closure: syn::ExprClosure| closure.inputs[0].clone())
}

/// Looks through parentheses, and the invisible ones around a `macro_rules!` fragment.
pub fn bare_expr(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => bare_expr(&group.expr),
        Expr::Paren(paren) => bare_expr(&paren.expr),
        _ => expr,
    }
}

/// A parameter's name and type. `self` has both, like any other.
pub fn name_and_type(argument: &FnArg) -> Result<(Option<Ident>, Type)> {
    parsed(argument).map(|input: mt_syntax::item::Input| (input.name, Type::clone(&input.ty)))
}
