//! Reads `#[actions]`: which methods of an `impl` block are actions, and how to call each.

use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use quote::format_ident;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, Path, Result, Token, Type, Visibility, parenthesized};

use crate::errors::{Errors, fail};
use crate::expr::{Expr, Shape};
use crate::function::{Function, Owner};
use crate::item::{Item, Kind};
use crate::keys::{Fixture, Keys};
use crate::library::Library;
use crate::names;
use crate::signature::Call;
use crate::tokens::{bare_type, comma_separated};
use crate::value::Value;

pub struct Actions<'a> {
    /// Of the enum.
    pub name: Ident,
    pub renamed: Option<Rc<Path>>,
    pub methods: Vec<Method<'a>>,
}

pub struct Method<'a> {
    pub function: Function<'a>,
    /// `self` is its one fixture.
    pub call: Call,
    /// One for each argument, or none for the defaults.
    pub generators: Vec<Expr>,
}

#[derive(Default)]
struct Options {
    /// `name`, `types` and `crate`.
    keys: Keys,
    skip: Vec<Ident>,
    input: Vec<Fixture>,
}

impl<'a> Actions<'a> {
    pub fn read(arguments: TokenStream, item: &'a Item) -> Result<Self> {
        let Kind::Impl(head, members) = &item.kind else {
            return Err(Error::new(Span::call_site(), "`#[actions]` goes on an `impl` block"));
        };
        let Options { mut keys, skip, input } = options.parse2(arguments)?;
        let library = Library::new(keys.library.as_deref());
        let (mut errors, mut chosen, mut methods) = (Errors::default(), Vec::new(), Vec::new());
        for entry in &keys.types {
            match entry.values.as_slice() {
                [only] => chosen.push(only.clone()),
                _ => {
                    return fail(
                        &entry.name,
                        "one enum takes one type here; stack another `#[actions]` with its own `name`",
                    );
                }
            }
        }
        keys.fixture.push(Fixture { name: format_ident!("self"), value: Expr(TokenStream::new()) });

        let (owner, mut found) = (Some(Owner { attributes: &item.attributes, head }), Vec::new());
        for Item { attributes, kind } in members {
            let Kind::Function(definition) = kind else { continue };
            let is_public =
                head.trait_.is_some() || !matches!(definition.visibility, Visibility::Inherited);
            let mutates = definition.receiver().is_some_and(
                |it| matches!(bare_type(&it.ty), Type::Reference(it) if it.mutability.is_some()),
            );
            if !is_public || !mutates {
                continue;
            }
            let (name, function) = (&definition.ident, Function { definition, attributes, owner });
            found.push(name);
            if !skip.contains(name) {
                let input =
                    input.iter().find(|input| input.name == *name).map(|input| &input.value);
                let method = Call::new(function, &keys, &chosen, &library)
                    .and_then(|call| Method::new(function, call, input));
                let with_way_out = |error: Error| {
                    Error::new(
                        error.span(),
                        format!("{error}; or leave the method out with `skip({name})`"),
                    )
                };
                methods.extend(errors.keep(method.map_err(with_way_out)));
            }
        }
        for name in skip
            .iter()
            .chain(input.iter().map(|input| &input.name))
            .filter(|name| !found.contains(name))
        {
            errors.at(name, format!("this block has no public method `{name}` that takes `&mut self`; correct the name, or remove it"));
        }
        errors.finish()?;
        if methods.is_empty() {
            return fail(
                &head.self_ty,
                "this block has no actions; make a method that takes `&mut self` public",
            );
        }
        let name =
            keys.name.unwrap_or_else(|| format_ident!("{}Action", names::of_type(&head.self_ty)));
        Ok(Self { name, renamed: keys.library, methods })
    }
}

impl<'a> Method<'a> {
    fn new(function: Function<'a>, call: Call, input: Option<&Expr>) -> Result<Self> {
        let qualifier = |word| function.definition.qualifier(word);
        if let Some(keyword) = qualifier("unsafe").or(qualifier("async")) {
            return fail(&keyword, format!("an action cannot be `{keyword}`; annotate a wrapper"));
        }
        let generators = match (input.map(|input| (input, input.shape())), call.arguments().len()) {
            (None, _) => Vec::new(),
            (Some((only, _)), 1) => vec![only.clone()],
            (Some((_, Shape::Tuple(parts))), count) if parts.len() == count => parts,
            (Some((input, _)), count) => {
                return fail(
                    input,
                    format!(
                        "the method has {count} arguments beside `self`; write a tuple with a generator for each"
                    ),
                );
            }
        };
        Ok(Self { function, call, generators })
    }
}

fn options(input: ParseStream<'_>) -> Result<Options> {
    let mut options = Options::default();
    while !input.is_empty() {
        let key = input.call(Ident::parse_any)?;
        let name = &*key.to_string();
        let value = |form| Value { name, form, key: &key, input };
        match name {
            "name" => options.keys.name = Some(value("name = Operation").ident()?),
            "crate" => options.keys.library = Some(Rc::new(value("crate = path").path()?)),
            "types" => options.keys.types.append(&mut value("types(T = i32)").bindings()?),
            "input" => options.input.append(&mut value("input(push = 0..10)").bindings()?),
            "skip" => {
                let names;
                parenthesized!(names in input);
                options.skip.append(&mut comma_separated(&names)?);
            }
            _ => {
                return fail(
                    &key,
                    format!(
                        "unknown key `{key}`; write `input(..)`, `skip(..)`, `types(..)`, `name` or `crate`"
                    ),
                );
            }
        }
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(options)
}
