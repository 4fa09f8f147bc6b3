//! `#[derive(Generate)]`.

use mt_syntax::errors::{Errors, fail};
use mt_syntax::expr::Expr;
use mt_syntax::library::generator;
use mt_syntax::tokens::{blaming, find, flattened, is_punct};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, Field, Result};

use super::shape::{Shape, Variant};

pub fn generate(input: &DeriveInput) -> Result<TokenStream> {
    let mut shape = Shape::new(input, "generate")?;
    check_helpers(&shape)?;
    let declared = shape.variants.len();
    shape.variants.retain(|variant| helpers(variant.attributes).next().is_none());
    let (library, count) = (&shape.library, shape.variants.len());
    if count == 0 {
        return fail(&input.ident, "every variant is skipped, which leaves no value; keep one");
    }
    let indices: Vec<usize> = (0..count).collect();
    let values: Vec<_> = shape.variants.iter().map(|variant| value(&shape, variant)).collect();
    let endings: Vec<_> = shape.variants.iter().map(|variant| ending(&shape, variant)).collect();
    let ends = quote!(|__mt_variant, __mt_depth| match __mt_variant { #(#indices => #endings,)* _ => false });

    let choose = match values.as_slice() {
        [only] => only.clone(),
        _ => quote! {
            match #library::__private::variant(__mt_rng, #count, #ends) {
                #(#indices => #values,)*
                _ => ::core::unreachable!(),
            }
        },
    };
    let mut items = quote! {
        fn generate(__mt_rng: &mut #library::Rng) -> Self {
            #library::__private::derived(__mt_rng, |__mt_rng| { #choose })
        }

        fn __ends_within(__mt_depth: ::core::primitive::u32) -> ::core::primitive::bool {
            __mt_depth.checked_sub(1).is_some_and(|__mt_depth| #((#endings))||*)
        }
    };
    let mut inside = TokenStream::new();
    // The fields of a packed type cannot be borrowed.
    if !input
        .attrs
        .iter()
        .any(|it| it.path().is_ident("repr") && find(it.meta.to_token_stream(), "packed").is_some())
    {
        items.extend(encode(&shape, &ends, count < declared));
        if let Data::Struct(data) = &input.data {
            let generators = data.fields.iter().map(|field| own_generator(field)?.ok());
            let all = data.fields.members().zip(&data.fields).zip(generators);
            inside = super::fields::fields(
                &shape,
                all.map(|((member, field), own)| (member, field, own)).collect(),
            );
        }
    }
    let fields = shape.fields().into_iter();
    let defaulted = fields.filter(|field| draws_any(field)).map(|field| &field.ty);
    let generate = shape.implement(quote!(#library::Generate), defaulted, items);
    Ok(quote!(#generate #inside))
}

/// The way back from a value to the choices that `generate` would make for it.
fn encode(shape: &Shape<'_>, ends: &TokenStream, has_skipped: bool) -> TokenStream {
    let (library, count, mut arms) = (&shape.library, shape.variants.len(), TokenStream::new());
    for (index, variant) in shape.variants.iter().enumerate() {
        let ((pattern, names), mut steps) = (variant.destructure("a"), TokenStream::new());
        if count > 1 {
            steps.extend(quote!(#library::__private::encode_variant(__mt_choices, #index, #count, __mt_ends)?;));
        }
        for (field, name) in variant.fields.iter().zip(&names) {
            let step = with_own_generator(shape, field, quote!(encode_field), quote!(__mt_choices, #name)).unwrap_or_else(|| {
                let (ty, library) = (&field.ty, library.at(blaming(&field.ty)));
                let encode = quote_spanned!(blaming(ty)=> <#ty as #library::Generate>::__encode(#name, __mt_choices));
                quote!(__mt_choices.group(&mut |__mt_choices| #encode))
            });
            steps.extend(quote!((#step)?;));
        }
        arms.extend(quote!(#pattern => { #steps ::core::option::Option::Some(()) }));
    }
    let ends = (count > 1).then(|| quote!(let __mt_ends = #ends;));
    let skipped = has_skipped.then(|| quote!(_ => ::core::option::Option::None,));
    quote! {
        fn __encode(&self, __mt_choices: &mut #library::__private::Encoder) -> ::core::option::Option<()> {
            #ends
            match self { #arms #skipped }
        }
    }
}

fn check_helpers(shape: &Shape<'_>) -> Result<()> {
    let mut errors = Errors::default();
    for variant in &shape.variants {
        for attribute in helpers(variant.attributes).filter(|attribute| !is_skip(attribute)) {
            errors.at(
                attribute,
                "a variant takes only `#[generate(skip)]`; put a generator on one of its fields",
            );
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

fn is_skip(attribute: &Attribute) -> bool {
    attribute.parse_args::<syn::Ident>().is_ok_and(|word| word == "skip")
}

fn own_generator(field: &Field) -> Option<Result<Expr>> {
    let mut helpers = helpers(&field.attrs);
    let first = helpers.next()?;
    Some(match (helpers.next(), first.parse_args::<Expr>()) {
        (Some(second), _) => fail(second, "a field takes one generator; remove this one"),
        _ if is_skip(first) => fail(
            first,
            "only a variant can be skipped; give this field a value, as in `#[generate(just(0))]`",
        ),
        (None, Ok(generator)) if !is_assignment(&generator) => Ok(generator),
        (None, _) => fail(first, "expected a generator, as in `#[generate(0..10)]`"),
    })
}

/// Whether parts of the field come from `any()`, and not through a closure that may change their type.
fn draws_any(field: &Field) -> bool {
    let Some(Ok(generator)) = own_generator(field) else { return true };
    let tokens = flattened(generator.0);
    let is_bare_any = |at: usize| {
        tokens[at].to_string() == "any" && !tokens.get(at + 1).is_some_and(|it| is_punct(it, ':'))
    };
    (0..tokens.len()).any(is_bare_any) && !tokens.iter().any(|token| is_punct(token, '|'))
}

fn is_assignment(expr: &Expr) -> bool {
    expr.0.clone().into_iter().nth(1).is_some_and(|second| second.to_string() == "=")
}

fn value(shape: &Shape<'_>, Variant { path, fields, .. }: &Variant<'_>) -> TokenStream {
    let members = fields.members();
    let values = fields.iter().map(|field| {
        with_own_generator(shape, field, quote!(draw_field), quote!(__mt_rng)).unwrap_or_else(
            || {
                let generator = shape.library.default_generator(&field.ty, blaming(&field.ty));
                quote!(__mt_rng.draw(#generator))
            },
        )
    });
    quote!(#path { #(#members: #values),* })
}

/// Calls `function` with `arguments`, the field's generator if it has one, and that of its type.
fn with_own_generator(
    shape: &Shape<'_>,
    field: &Field,
    function: TokenStream,
    arguments: TokenStream,
) -> Option<TokenStream> {
    let (own, ty) = (own_generator(field)?.ok()?, &field.ty);
    let (span, own) = (blaming(&own), generator(&own));
    let library = shape.library.at(span);
    Some(shape.library.scope(quote_spanned! {span=>
        use #library::__private::fallbacks::*;
        let __mt_generator = #own;
        let __mt_generator = #library::__private::Input::<#ty, _>::of(&__mt_generator).adapt(__mt_generator);
        #library::__private::#function(#arguments, __mt_generator, #library::__private::Type::<#ty>::PROBE.default_generator())
    }))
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
