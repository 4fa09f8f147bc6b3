//! The part of `#[derive(Generate)]` by which `suggest` looks inside a struct.

use mt_syntax::expr::{self, Expr};
use mt_syntax::tokens::{as_written, find};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Field, Member, Visibility};

use super::shape::Shape;

/// Takes each field with its own generator, if it has one.
pub fn fields(shape: &Shape<'_>, fields: Vec<(Member, &Field, Option<Expr>)>) -> TokenStream {
    let library = &shape.library;
    let suggest = quote!(#library::__private::suggest);
    let mut steps = TokenStream::new();
    for (member, Field { ty, vis, .. }, generator) in fields {
        let drawn = match generator.as_ref().map(|it| (it.shape(), &it.0)) {
            None => quote!(Any),
            // A suggestion repeats the range, where `Self` may be another type.
            Some((expr::Shape::Range, range))
                if find(range.clone(), "Self").is_none() && range.to_string() != ".." =>
            {
                let text = as_written(range.clone());
                let has = shape.library.scope(
                    quote!(::core::ops::RangeBounds::<#ty>::contains(&(#range), __mt_value)),
                );
                quote!(Range(#text, |__mt_value| #has))
            }
            Some((expr::Shape::Call { name, .. }, _)) if name == "vecs" || name == "strings" => {
                quote!(Items)
            }
            // Nothing says which other values such a generator makes.
            Some(_) => continue,
        };
        let name = member.to_token_stream().to_string();
        let scope = match vis {
            Visibility::Public(_) => quote!(""),
            Visibility::Restricted(within) if within.path.is_ident("crate") => {
                quote!(::core::module_path!().split_inclusive("::").next().unwrap_or_default())
            }
            _ => quote!(::core::concat!(::core::module_path!(), "::")),
        };
        steps.extend(quote! {
            __mt_fields.extend(#suggest::Access::<Self, #ty> {
                name: #name,
                scope: #scope,
                drawn: #suggest::Drawn::#drawn,
                get: |__mt_whole| &__mt_whole.#member,
                get_mut: |__mt_whole| &mut __mt_whole.#member,
            }.fields());
        });
    }
    if steps.is_empty() {
        return steps;
    }
    let (name, (parameters, arguments, written)) =
        (&shape.input.ident, shape.input.generics.split_for_impl());
    let predicates = written.iter().flat_map(|written| &written.predicates);
    quote! {
        #[automatically_derived]
        impl #parameters #suggest::Fields for #name #arguments where Self: 'static, #(#predicates,)* {
            #[inline]
            fn fields() -> ::std::vec::Vec<#suggest::Field<Self>> {
                use #suggest::fallbacks::*;
                let mut __mt_fields = ::std::vec::Vec::new();
                #steps
                __mt_fields
            }
        }
    }
}
