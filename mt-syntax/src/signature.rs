//! How to call the function for one choice of `types`: what a case owns, and how it lends that.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{
    GenericArgument, GenericParam, Ident, PathArguments, Result, ReturnType, Type, TypeParamBound,
};

use crate::errors::{Errors, fail};
use crate::function::{Function, declared_in};
use crate::item::Input;
use crate::keys::Keys;
use crate::library::Library;
use crate::substitute::{Binding, substitute};
use crate::tokens::{bare_type, blaming, ends_with, find, mentions};

/// The function, with its generic parameters filled in.
pub struct Call {
    pub path: TokenStream,
    /// The type whose `impl` block holds the function.
    pub owner: Option<TokenStream>,
    pub parameters: Vec<Parameter>,
    /// Items that let the attribute's code name the generic parameters.
    pub aliases: TokenStream,
    /// The return type, or failing that the name, for an error about the output to point at.
    pub output: TokenStream,
    /// Whether the function returns nothing, so that its `&mut` arguments are its output.
    pub outputs_arguments: bool,
}

pub struct Parameter {
    pub access: Access,
    pub supply: Supply,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Value,
    Shared,
    Mutable,
}

pub enum Supply {
    /// The fixture at this position.
    Fixture(usize),
    Input(Box<Argument>),
}

pub struct Argument {
    /// `None` for a pattern.
    pub name: Option<Ident>,
    /// The type as the user wrote it, for errors to point at.
    pub syntax: TokenStream,
    /// The type that a case holds. Under `batch`, that of one item.
    pub owned: Type,
    /// The helper that borrows the inner items, for a type such as `&[&str]`.
    pub lender: Option<TokenStream>,
}

impl Call {
    /// `chosen` has one value for each entry of the `types` key.
    pub fn new(
        function: Function<'_>,
        keys: &Keys,
        chosen: &[TokenStream],
        library: &Library,
    ) -> Result<Self> {
        let (signature, owner) = (function.definition, function.owner.map(|owner| owner.head));
        let (mut bindings, mut aliases) = (Vec::new(), TokenStream::new());
        let mut unbound = Vec::new();
        for (name, parameter) in function.generic_parameters() {
            let Some(position) = keys.types.iter().position(|entry| entry.name == *name) else {
                unbound.push((name, parameter));
                continue;
            };
            let value = chosen[position].clone();
            let alias = Ident::new(&name.to_string(), blaming(name));
            aliases.extend(match parameter {
                GenericParam::Const(syn::ConstParam { ty, .. }) => {
                    quote!(const #alias: #ty = #value;)
                }
                _ => quote!(type #alias = #value;),
            });
            bindings.push(Binding { name: name.clone(), value, owner: first_bound(parameter) });
        }
        if let Some(block) = owner {
            let implemented = block.trait_.as_ref().map(|path| substitute(path, &bindings, "_"));
            let value = substitute(&block.self_ty, &bindings, "_");
            bindings.push(Binding {
                name: Ident::new("Self", blaming(&block.self_ty)),
                value,
                owner: implemented,
            });
        }

        let mut errors = Errors::default();
        let declared = &signature.inputs;
        let fixture_of = |name: &Option<Ident>| {
            keys.fixture.iter().position(|fixture| Some(&fixture.name) == name.as_ref())
        };
        // A fixture's value can settle a parameter of the function, but nothing else does.
        let is_settled = |generic: &Ident| {
            let of_function =
                signature.generics.type_params().any(|parameter| parameter.ident == *generic);
            of_function
                && declared.iter().any(|Input { ty, .. }| mentions(ty, generic))
                && declared.iter().all(|Input { name, ty, .. }| {
                    !mentions(ty, generic) || fixture_of(name).is_some()
                })
        };
        if let Some((generic, parameter)) = unbound.iter().find(|(name, _)| !is_settled(name)) {
            let is_const = matches!(parameter, GenericParam::Const(_));
            let example = if is_const { "2 | 3" } else { "i32 | String" };
            return fail(
                generic,
                format!(
                    "a test needs a value for `{generic}`; write `types({generic} = {example})`"
                ),
            );
        }
        let mut parameters = Vec::new();
        for Input { name, ty, .. } in declared {
            match Parameter::new(name, ty, fixture_of(name), &bindings, library) {
                Ok(parameter) => parameters.push(parameter),
                Err(error) => errors.push(error),
            }
        }
        errors.finish()?;
        take_items(keys, &mut parameters)?;

        let returns_nothing = match &signature.output {
            ReturnType::Default => true,
            ReturnType::Type(_, ty) => {
                matches!(bare_type(ty), Type::Tuple(tuple) if tuple.elems.is_empty())
            }
        };
        Ok(Self {
            path: path(function, &bindings),
            owner: owner.map(|block| substitute(&block.self_ty, &bindings, "static")),
            parameters,
            aliases,
            output: match &signature.output {
                ReturnType::Type(_, ty) => ty.to_token_stream(),
                ReturnType::Default => signature.ident.to_token_stream(),
            },
            outputs_arguments: returns_nothing,
        })
    }

    /// The parameters that make up the input.
    pub fn arguments(&self) -> Vec<&Argument> {
        let mut arguments = Vec::new();
        for parameter in &self.parameters {
            if let Supply::Input(argument) = &parameter.supply {
                arguments.push(&**argument);
            }
        }
        arguments
    }

    /// The positions, among the [`arguments`](Self::arguments), of those that are `&mut`.
    pub fn mutated(&self) -> Vec<usize> {
        let (mut positions, mut position) = (Vec::new(), 0);
        for Parameter { access, supply } in &self.parameters {
            if let Supply::Input(_) = supply {
                positions.extend((*access == Access::Mutable).then_some(position));
                position += 1;
            }
        }
        positions
    }

    /// Whether the output may borrow from what a case owns.
    pub fn lends(&self) -> bool {
        self.parameters.iter().any(|parameter| {
            parameter.access != Access::Value
                || matches!(&parameter.supply, Supply::Input(argument) if argument.lender.is_some())
        })
    }
}

/// How many parts the input has: the arguments, or the fields of a lone tuple.
pub fn parts<'a>(arguments: &[&'a Argument]) -> Vec<&'a Type> {
    let mut parts = Vec::new();
    for argument in arguments {
        match bare_type(&argument.owned) {
            Type::Tuple(tuple) if arguments.len() == 1 && tuple.elems.len() > 1 => {
                parts.extend(&tuple.elems);
            }
            _ => parts.push(&argument.owned),
        }
    }
    parts
}

fn first_bound(parameter: &GenericParam) -> Option<TokenStream> {
    let GenericParam::Type(parameter) = parameter else { return None };
    parameter.bounds.iter().find_map(|bound| match bound {
        TypeParamBound::Trait(bound) if bound.maybe.is_none() => Some(bound.path.to_token_stream()),
        _ => None,
    })
}

fn path(Function { definition, owner, .. }: Function<'_>, bindings: &[Binding]) -> TokenStream {
    let (name, owner) = (&definition.ident, owner.map(|owner| owner.head));
    let mut arguments = Vec::new();
    for (name, _) in declared_in(&definition.generics) {
        let binding = bindings.iter().find(|binding| binding.name == *name);
        arguments.push(binding.map_or(quote!(_), |binding| binding.value.clone()));
    }
    let turbofish = (!arguments.is_empty()).then(|| quote!(::<#(#arguments),*>));
    let Some(block) = owner else { return quote!(#name #turbofish) };
    let ty = substitute(&block.self_ty, bindings, "_");
    let Some(implemented) = &block.trait_ else { return quote!(<#ty>::#name #turbofish) };
    let implemented = substitute(implemented, bindings, "_");
    quote!(<#ty as #implemented>::#name #turbofish)
}

impl Parameter {
    fn new(
        name: &Option<Ident>,
        syntax: &Type,
        fixture: Option<usize>,
        bindings: &[Binding],
        library: &Library,
    ) -> Result<Self> {
        let ty: Type = syn::parse2(substitute(syntax, bindings, "_"))?;
        let (access, inner) = match bare_type(&ty) {
            // Only a value that is itself `'static` can be passed as one.
            Type::Reference(reference)
                if fixture.is_none()
                    && reference
                        .lifetime
                        .as_ref()
                        .is_some_and(|lifetime| lifetime.ident == "static") =>
            {
                (Access::Value, &ty)
            }
            Type::Reference(reference) if reference.mutability.is_some() => {
                (Access::Mutable, &*reference.elem)
            }
            Type::Reference(reference) => (Access::Shared, &*reference.elem),
            _ => (Access::Value, &ty),
        };
        if let Some(index) = fixture {
            return Ok(Self { access, supply: Supply::Fixture(index) });
        }
        if find(ty.to_token_stream(), "impl").is_some() {
            return fail(
                syntax,
                "a test cannot make an `impl Trait`; name the type, as in `fn f<T: Trait>(x: T)` with `types(T = ..)`, or supply it with `fixture(..)`",
            );
        }
        if matches!(bare_type(inner), Type::TraitObject(_)) {
            return fail(
                syntax,
                "a test cannot make a `dyn Trait`; supply it with `fixture(name = value)`, or annotate a wrapper that takes a concrete type",
            );
        }
        let (owned, lender) = match lent_items(inner).filter(|_| access != Access::Mutable) {
            Some((item, container)) => {
                let item = owner_of(item, library);
                match container {
                    Container::List => {
                        (quote!(#library::__private::Vec<#item>), Some(quote!(lend_each)))
                    }
                    Container::Option => {
                        (quote!(::core::option::Option<#item>), Some(quote!(lend_option)))
                    }
                }
            }
            None => (owner_of(inner, library), None),
        };
        let owned = syn::parse2(owned)?;
        Ok(Self {
            access,
            supply: Supply::Input(Box::new(Argument {
                name: name.clone(),
                syntax: syntax.to_token_stream(),
                owned,
                lender,
            })),
        })
    }
}

enum Container {
    List,
    Option,
}

/// `T`, for `[&T]`, `Vec<&T>` and `Option<&T>`.
fn lent_items(ty: &Type) -> Option<(&Type, Container)> {
    let (item, container) = match bare_type(ty) {
        Type::Slice(slice) => (&*slice.elem, Container::List),
        Type::Path(path) => {
            let segment = path.path.segments.last()?;
            let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
            let GenericArgument::Type(item) = arguments.args.first()? else { return None };
            match segment.ident.to_string().as_str() {
                "Vec" => (item, Container::List),
                "Option" => (item, Container::Option),
                _ => return None,
            }
        }
        _ => return None,
    };
    let Type::Reference(reference) = bare_type(item) else { return None };
    let is_static = reference.lifetime.as_ref().is_some_and(|lifetime| lifetime.ident == "static");
    (reference.mutability.is_none() && !is_static).then_some((&*reference.elem, container))
}

/// The sized type that owns a `ty`.
fn owner_of(ty: &Type, library: &Library) -> TokenStream {
    let span = blaming(ty);
    let library = library.at(span);
    match bare_type(ty) {
        Type::Slice(syn::TypeSlice { elem, .. }) => {
            quote_spanned!(span=> #library::__private::Vec<#elem>)
        }
        Type::Path(path) if path.path.is_ident("str") => {
            quote_spanned!(span=> #library::__private::String)
        }
        // `Path` may as well be the user's own type, which is then its own owner.
        Type::Path(path)
            if ["Path", "OsStr", "CStr"].iter().any(|name| ends_with(&path.path, name)) =>
        {
            quote_spanned!(span=> <#ty as #library::__private::ToOwned>::Owned)
        }
        _ => ty.to_token_stream(),
    }
}

/// Makes the input of a batched function one item of its list.
fn take_items(keys: &Keys, parameters: &mut [Parameter]) -> Result<()> {
    let Some(size) = &keys.batch else { return Ok(()) };
    let mut arguments = parameters.iter_mut().filter_map(|parameter| match &mut parameter.supply {
        Supply::Input(argument) => Some(argument),
        Supply::Fixture(_) => None,
    });
    let (Some(argument), other) = (arguments.next(), arguments.next()) else { return Ok(()) };
    if let Some(other) = other {
        return fail(
            &other.syntax,
            "under `batch` the function takes one list of inputs; supply this with `fixture(..)`, or make each item a tuple",
        );
    }
    let Some(item) = item_of(&argument.owned) else {
        let guilty = keys.key("batch").map_or(size.to_token_stream(), ToTokens::to_token_stream);
        return fail(
            guilty,
            "`batch` is for a function that takes a list of inputs; write its parameter as `&[T]` or `Vec<T>`",
        );
    };
    argument.owned = syn::parse2(item.to_token_stream())?;
    Ok(())
}

fn item_of(list: &Type) -> Option<&GenericArgument> {
    let Type::Path(path) = bare_type(list) else { return None };
    let segment = path.path.segments.last().filter(|segment| segment.ident == "Vec")?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    arguments.args.first()
}
