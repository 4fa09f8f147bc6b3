//! `#[derive(Approx)]`.

use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{DeriveInput, Field, Ident, Result};

use super::shape::Shape;

pub fn approx(input: &DeriveInput) -> Result<TokenStream> {
    let shape = Shape::new(input, "approx")?;
    let library = &shape.library;
    let methods = [distance(&shape), has_floats(&shape)].into_iter().collect();
    let types = shape.variants.iter().flat_map(|variant| variant.fields).map(|field| &field.ty);
    Ok(shape.implement(quote!(#library::Approx), types, methods))
}

fn distance(shape: &Shape<'_>) -> TokenStream {
    let library = &shape.library;
    let arms = shape.variants.iter().map(|variant| {
        let [(ours, a), (theirs, b)] = ["a", "b"].map(|side| variant.destructure(side));
        let distances = variant.fields.iter().zip(a.iter().zip(&b)).map(|(field, (a, b))| {
            call(shape, field, "distance", quote_spanned!(blaming(&field.ty)=> #a, #b, __mt_metric))
        });
        let farthest = distances.fold(
            quote!(0.0),
            |so_far, next| quote!(#library::__private::farthest(#so_far, #next)),
        );
        quote!((#ours, #theirs) => #farthest,)
    });
    let mismatch =
        (shape.variants.len() > 1).then(|| quote!(_ => ::core::primitive::f64::INFINITY,));
    quote! {
        fn distance(&self, __mt_other: &Self, __mt_metric: #library::Metric) -> ::core::primitive::f64 {
            match (self, __mt_other) { #(#arms)* #mismatch }
        }
    }
}

fn has_floats(shape: &Shape<'_>) -> TokenStream {
    let library = &shape.library;
    let arms = shape.variants.iter().map(|variant| {
        let (pattern, names) = variant.destructure("a");
        let answers = variant.fields.iter().zip(&names).map(|(field, name)| {
            call(shape, field, "__has", quote_spanned!(blaming(&field.ty)=> #name, __mt_floats))
        });
        quote!(#pattern => false #(|| #answers)*,)
    });
    quote! {
        fn __has(&self, __mt_floats: #library::__private::Floats) -> ::core::primitive::bool {
            match self { #(#arms)* }
        }
    }
}

/// Calls a method of `Approx` so that a field without that trait gets the blame.
fn call(shape: &Shape<'_>, field: &Field, method: &str, arguments: TokenStream) -> TokenStream {
    let (ty, span) = (&field.ty, blaming(&field.ty));
    let (library, method) = (shape.library.at(span), Ident::new(method, span));
    quote_spanned!(span=> <#ty as #library::Approx>::#method(#arguments))
}
