//! `#[derive(Approx)]`.

use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{DeriveInput, Result};

use super::shape::{Shape, Variant};

pub fn approx(input: &DeriveInput) -> Result<TokenStream> {
    let shape = Shape::new(input, "approx")?;
    let library = &shape.library;
    let arms = shape.variants.iter().map(|Variant { path, fields }| {
        let members: Vec<_> = fields.members().collect();
        let names = |side| (0..fields.len()).map(move |index| format_ident!("__mt_{side}{index}"));
        let distances = fields.iter().zip(names("a").zip(names("b"))).map(|(field, (a, b))| {
            let (ty, library) = (&field.ty, library.at(blaming(&field.ty)));
            quote_spanned!(blaming(ty)=> <#ty as #library::Approx>::distance(#a, #b, __mt_metric))
        });
        let farthest = distances.fold(
            quote!(0.0),
            |so_far, next| quote!(#library::__private::farthest(#so_far, #next)),
        );
        let (ours, theirs) = (names("a"), names("b"));
        quote!((#path { #(#members: #ours),* }, #path { #(#members: #theirs),* }) => #farthest,)
    });
    let mismatch =
        (shape.variants.len() > 1).then(|| quote!(_ => ::core::primitive::f64::INFINITY,));
    let distance = quote! {
        fn distance(&self, __mt_other: &Self, __mt_metric: #library::Metric) -> ::core::primitive::f64 {
            match (self, __mt_other) { #(#arms)* #mismatch }
        }
    };
    let types = shape.variants.iter().flat_map(|variant| variant.fields).map(|field| &field.ty);
    Ok(shape.implement(quote!(#library::Approx), types, distance))
}
