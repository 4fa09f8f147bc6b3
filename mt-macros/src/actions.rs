//! Expands `#[actions]`.

use mt_syntax::actions::{Actions, Method};
use mt_syntax::item::Item;
use mt_syntax::library::Library;
use mt_syntax::signature::{Access, Argument, Supply};
use mt_syntax::tokens::{bare_type, blaming, ends_with};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Ident, Result, Type};

pub fn expand(arguments: TokenStream, item: &mut Item) -> Result<TokenStream> {
    let Actions { name, renamed, methods } = Actions::read(arguments, item)?;
    let (library, owner) = (Library::new(renamed.as_deref()), &methods[0].call.owner);
    let (mut variants, mut calls, mut texts) = (quote!(), quote!(), quote!());
    for method in &methods {
        let Parts { variant, call, text } = parts(method, &library);
        let conditions = method.function.attributes.iter().filter(|it| it.path().is_ident("cfg"));
        let conditions = quote!(#(#conditions)*);
        variants.extend(quote!(#conditions #variant,));
        calls.extend(quote!(#conditions #call,));
        texts.extend(quote!(#conditions #text,));
    }
    Ok(quote! {
        /// A call of a method that takes `&mut self`, with its arguments.
        #[derive(::core::clone::Clone, ::core::cmp::PartialEq, #library::Generate)]
        #[generate(crate = #library)]
        pub enum #name { #variants }

        impl #name {
            /// Makes the call.
            pub fn apply(&self, __mt_target: &mut #owner) -> #library::Returned {
                use #library::__private::fallbacks::*;
                match ::core::clone::Clone::clone(self) { #calls }
            }
        }

        #[automatically_derived]
        impl ::core::fmt::Debug for #name {
            fn fmt(&self, __mt_formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                match self { #texts }
            }
        }
    })
}

/// The variant of a method, and its arms in `apply` and in `Debug`.
struct Parts {
    variant: TokenStream,
    call: TokenStream,
    text: TokenStream,
}

fn parts(Method { function, call, generators }: &Method<'_>, library: &Library) -> Parts {
    let method = &function.definition.ident;
    let (mut fields, mut names, mut values, mut forms) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut lending, mut lent) = (quote!(), quote!());
    for parameter in &call.parameters {
        let Supply::Input(argument) = &parameter.supply else { continue };
        let (Argument { owned, lender, .. }, generator) =
            (&**argument, generators.get(fields.len()).into_iter());
        let name = format_ident!("__mt_argument_{}", fields.len());
        let value = lender
            .as_ref()
            .map_or(quote!(#name), |lender| quote!(#library::__private::#lender(&#name)));
        values.push(match parameter.access {
            Access::Value => value,
            Access::Shared => quote!(&#value),
            Access::Mutable => {
                lending.extend(quote!(let mut #name = #value;));
                lent.extend(quote!(, &#name));
                quote!(&mut #name)
            }
        });
        fields.push(quote!(#(#[generate(#generator)])* #owned));
        forms.push(form(parameter.access, owned));
        names.push(name);
    }
    let (variant, path) = (variant_name(method), &call.path);
    let (about, text) = (format!("Calls `{method}`."), format!("{method}({})", forms.join(", ")));
    let (fields, pattern) = match names.len() {
        0 => (quote!(), quote!(Self::#variant)),
        _ => (quote!((#(#fields),*)), quote!(Self::#variant(#(#names),*))),
    };
    let mut returned = quote_spanned!(blaming(method)=> #path(__mt_target, #(#values),*));
    if !is_range(&call.output) {
        returned = quote!(#library::__private::Return(#returned).exhausted());
    }
    returned = quote!(#library::Returned::new(#library::__private::Probe(&#returned).debug()));
    if !lent.is_empty() {
        returned = quote!({
            #lending
            let __mt_returned = #returned;
            #library::Returned::new(&(__mt_returned #lent))
        });
    }
    Parts {
        variant: quote!(#[doc = #about] #variant #fields),
        call: quote!(#pattern => #returned),
        text: quote!(#pattern => ::core::write!(__mt_formatter, #text, #(#names),*)),
    }
}

/// A range is an iterator, but is returned as a value.
fn is_range(output: &TokenStream) -> bool {
    let Ok(Type::Path(ty)) = syn::parse2(output.clone()) else { return false };
    ends_with(&ty.path, "Range") || ends_with(&ty.path, "RangeInclusive")
}

/// The format of an argument, so that it reads as it would be written in the call.
fn form(access: Access, owned: &Type) -> &'static str {
    let is = |name| matches!(bare_type(owned), Type::Path(path) if ends_with(&path.path, name));
    match access {
        Access::Value if is("String") => "{:?}.into()",
        Access::Value if is("Vec") => "vec!{:?}",
        Access::Shared if !is("String") => "&{:?}",
        Access::Mutable => "&mut {:?}",
        _ => "{:?}",
    }
}

fn variant_name(method: &Ident) -> Ident {
    let mut name = String::new();
    for word in method.unraw().to_string().split('_') {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name += letters.as_str();
    }
    if !name.starts_with(char::is_alphabetic) || name == "Self" {
        name.insert_str(0, "Call");
    }
    Ident::new(&name, blaming(method))
}
