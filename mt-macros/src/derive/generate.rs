//! `#[derive(Generate)]`.

use mt_syntax::errors::{Errors, fail};
use mt_syntax::expr::Expr;
use mt_syntax::library::generator;
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, Field, Result};

use super::shape::{Shape, Variant};

pub fn generate(input: &DeriveInput) -> Result<TokenStream> {
    let shape = Shape::new(input, "generate")?;
    check_helpers(&shape)?;
    let library = &shape.library;
    let count = shape.variants.len();
    let indices: Vec<usize> = (0..count).collect();
    let values: Vec<_> = shape.variants.iter().map(|variant| value(&shape, variant)).collect();
    let endings: Vec<_> = shape.variants.iter().map(|variant| ending(&shape, variant)).collect();

    let choose = match values.as_slice() {
        [only] => only.clone(),
        _ => quote! {
            let __mt_ends = |__mt_variant, __mt_depth| match __mt_variant { #(#indices => #endings,)* _ => false };
            match #library::__private::variant(__mt_rng, #count, __mt_ends) {
                #(#indices => #values,)*
                _ => ::core::unreachable!(),
            }
        },
    };
    let items = quote! {
        fn generate(__mt_rng: &mut #library::Rng) -> Self {
            #library::__private::derived(__mt_rng, |__mt_rng| { #choose })
        }

        fn __ends_within(__mt_depth: ::core::primitive::u32) -> ::core::primitive::bool {
            __mt_depth.checked_sub(1).is_some_and(|__mt_depth| #((#endings))||*)
        }
    };
    let fields = shape.fields().into_iter();
    let defaulted = fields.filter(|field| own_generator(field).is_none()).map(|field| &field.ty);
    Ok(shape.implement(quote!(#library::Generate), defaulted, items))
}

fn check_helpers(shape: &Shape<'_>) -> Result<()> {
    let mut errors = Errors::default();
    if let Data::Enum(data) = &shape.input.data {
        for variant in &data.variants {
            for attribute in helpers(&variant.attrs) {
                errors.at(
                    attribute,
                    "a variant takes no generator; put `#[generate(..)]` on one of its fields",
                );
            }
        }
    }
    for field in shape.fields() {
        errors.keep(own_generator(field).transpose());
    }
    errors.finish()
}

fn helpers(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("generate"))
}

fn own_generator(field: &Field) -> Option<Result<Expr>> {
    let mut helpers = helpers(&field.attrs);
    let first = helpers.next()?;
    Some(match (helpers.next(), first.parse_args::<Expr>()) {
        (Some(second), _) => fail(second, "a field takes one generator; remove this one"),
        (None, Ok(generator)) if !is_assignment(&generator) => Ok(generator),
        (None, _) => fail(first, "expected a generator, as in `#[generate(0..10)]`"),
    })
}

fn is_assignment(expr: &Expr) -> bool {
    expr.0.clone().into_iter().nth(1).is_some_and(|second| second.to_string() == "=")
}

fn value(shape: &Shape<'_>, Variant { path, fields }: &Variant<'_>) -> TokenStream {
    let members = fields.members();
    let values = fields.iter().map(|field| {
        let ty = &field.ty;
        match own_generator(field).and_then(Result::ok) {
            Some(own) => {
                let (span, own) = (blaming(&own), generator(&own));
                let library = shape.library.at(span);
                shape.library.scope(quote_spanned! {span=>
                    use #library::__private::fallbacks::*;
                    let __mt_generator = #own;
                    __mt_rng.draw(#library::__private::Input::<#ty, _>::of(&__mt_generator).adapt(__mt_generator))
                })
            }
            None => {
                let generator = shape.library.default_generator(ty, blaming(ty));
                quote!(__mt_rng.draw(#generator))
            }
        }
    });
    quote!(#path { #(#members: #values),* })
}

/// Whether the variant has a value within `__mt_depth`. The run time finds the way out of a
/// recursion with this, also one through several types.
fn ending(shape: &Shape<'_>, variant: &Variant<'_>) -> TokenStream {
    let fields = variant.fields.iter().map(|field| match own_generator(field) {
        Some(_) => {
            let ends = !shape.recurs_in(&field.ty);
            quote!(#ends)
        }
        None => {
            let (ty, library) = (&field.ty, shape.library.at(blaming(&field.ty)));
            quote_spanned!(blaming(ty)=> <#ty as #library::Generate>::__ends_within(__mt_depth))
        }
    });
    quote!(true #(&& #fields)*)
}
