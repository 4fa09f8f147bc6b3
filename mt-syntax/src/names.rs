//! The names of the generated tests and of their module.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident};
use syn::ext::IdentExt;
use syn::{Ident, Result, Type};

use crate::code::Code;
use crate::errors::fail;
use crate::expr::{Expr, Shape};
use crate::function::Function;
use crate::gather::Declaration;
use crate::keys::Keys;
use crate::tokens::bare_type;

/// `<fn>_metamorphic`, or `<Type>_<method>_metamorphic`. A plain `mod sine` beside `fn sine` would
/// collide with the user's modules and imports.
pub fn of_module(Function { definition, owner, .. }: Function<'_>) -> Ident {
    let prefix =
        owner.map(|owner| format!("{}_", of_type(&owner.head.self_ty))).unwrap_or_default();
    let span = Span::call_site().located_at(definition.ident.span());
    Ident::new(&format!("{prefix}{}_metamorphic", definition.ident.unraw()), span)
}

pub(crate) fn of_type(ty: &Type) -> String {
    match bare_type(ty) {
        Type::Reference(reference) => of_type(&reference.elem),
        Type::Path(path) => {
            path.path.segments.last().map(|last| last.ident.unraw().to_string()).unwrap_or_default()
        }
        Type::Slice(_) => "slice".to_owned(),
        Type::Array(_) => "array".to_owned(),
        Type::Tuple(_) => "tuple".to_owned(),
        other => words(&other.to_token_stream()),
    }
}

/// A name for each relation. It has the span of its attribute's first key, which is where an IDE
/// puts the button that runs the test.
pub fn of_relations(relations: &[(&Declaration, Keys)]) -> Result<Vec<Ident>> {
    let mut taken: Vec<Ident> = Vec::new();
    for name in relations.iter().filter_map(|(_, keys)| keys.name.as_ref()) {
        if taken.contains(name) {
            return fail(
                name,
                format!("another relation of this function is named `{name}`; choose a new name"),
            );
        }
        taken.push(name.clone());
    }
    let names = relations.iter().map(|(_, keys)| {
        let mut name = keys
            .name
            .clone()
            .unwrap_or_else(|| unused(&default(keys), &|name| taken.contains(name)));
        taken.push(name.clone());
        name.set_span(keys.first_span());
        name
    });
    Ok(names.collect())
}

fn default(keys: &Keys) -> Ident {
    let head = keys.transform.as_ref().and_then(|list| match list.items.as_slice() {
        [Code::Value(value)] => root(value).callee().filter(|name| name != "new" && name != "from"),
        _ => None,
    });
    let plain = if keys.suggest { "suggest" } else { "holds" };
    head.unwrap_or_else(|| format_ident!("{plain}"))
}

/// The start of a chain of method calls.
fn root(expr: &Expr) -> Expr {
    match expr.shape() {
        Shape::MethodCall { receiver, .. } => root(&receiver),
        _ => expr.clone(),
    }
}

/// `name`, or the first of `name_2`, `name_3`, ... that is not taken.
pub fn unused(name: &Ident, is_taken: &dyn Fn(&Ident) -> bool) -> Ident {
    let (mut candidate, mut number) = (name.clone(), 1usize);
    while is_taken(&candidate) {
        number += 1;
        candidate = format_ident!("{}_{}", name, number, span = name.span());
    }
    candidate
}

/// The relation's name, with the chosen alternative of each parameter that has several.
pub fn of_instance(name: &Ident, keys: &Keys, chosen: &[TokenStream]) -> Ident {
    let mut name = name.clone();
    for (entry, value) in keys.types.iter().zip(chosen) {
        if entry.values.len() > 1 {
            name = format_ident!("{}_{}", name, words(value).to_lowercase(), span = name.span());
        }
    }
    name
}

/// The letters and digits in `tokens`, with one underscore for anything between them.
fn words(tokens: &TokenStream) -> String {
    let mut words = String::new();
    for word in tokens.to_string().split(|c: char| !c.is_ascii_alphanumeric()) {
        if !words.is_empty() && !word.is_empty() {
            words.push('_');
        }
        words += word;
    }
    if words.is_empty() { "unit".to_owned() } else { words }
}
