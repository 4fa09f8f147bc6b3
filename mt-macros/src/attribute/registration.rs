//! Registers each relation of a function, and gives it a test.
//!
//! Each relation becomes a `const _` block in the user's own scope, which holds its body and its
//! registration. The test module holds only one-line tests that look the registration up.

use mt_syntax::code::Code;
use mt_syntax::keys::Keys;
use mt_syntax::model::{Annotated, Test};
use mt_syntax::names;
use mt_syntax::tokens::blaming;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Attribute, Ident, Meta};

use super::features;
use super::search_descriptor::search_descriptor;
use super::writer::Writer;

pub fn tests(annotated: &Annotated<'_>) -> TokenStream {
    let Annotated { function, tests, .. } = annotated;
    let module = names::of_module(function.signature, function.owner);
    let conditions: Vec<_> =
        function.attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
    let allowances = allowances(annotated);

    let registrations = tests.iter().map(|test| {
        let predicates = &test.declaration.predicates;
        let registration = registration(annotated, &module, test);
        let import = test.declaration.imported.as_ref().map(|name| {
            let name = Ident::new(&name.to_string(), blaming(name));
            quote!(#(#conditions)* #(#[cfg(#predicates)])* use #name as _;)
        });
        quote! {
            #import
            #[cfg(test)] #(#conditions)* #(#[cfg(#predicates)])* #allowances
            const _: () = { #registration };
        }
    });
    let functions = tests.iter().map(|test| test_function(annotated, test));
    // A renamed library may be known by a name that only the user's module has.
    let scope = annotated.renamed.is_some().then(|| {
        quote!(
            use super::*;
        )
    });
    let library = annotated.library.at(module.span());
    let placement = quote_spanned! {module.span()=>
        use #library::__private::nested as #module;
        { use self::*; #library::__private::require_module::<#module::Place>() }
    };
    quote! {
        #(#registrations)*
        #[cfg(test)] #(#conditions)*
        const _: () = { #placement };
        #[cfg(test)] #(#conditions)*
        mod #module { #scope pub(super) type Place = (); #(#functions)* }
    }
}

/// The lints that the user allowed on the function are allowed in its attribute's closures too.
fn allowances(annotated: &Annotated<'_>) -> TokenStream {
    let outer = annotated.function.owner.iter().flat_map(|block| &block.attrs);
    let allowance = |attribute: &Attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("allow") || list.path.is_ident("expect") => {
            Some(list.tokens.clone())
        }
        meta => meta.path().is_ident("deprecated").then(|| quote!(deprecated)),
    };
    let lints = outer.chain(annotated.function.attributes).filter_map(allowance);
    quote!(#(#[allow(#lints)])*)
}

fn line(test: &Test<'_>) -> TokenStream {
    quote_spanned!(test.declaration.span=> ::core::line!())
}

fn test_function(annotated: &Annotated<'_>, test: &Test<'_>) -> TokenStream {
    let (name, predicates, line) = (&test.name, &test.declaration.predicates, line(test));
    let is_relative = |path: &syn::Path| {
        path.segments.first().is_some_and(|first| first.ident == "self" || first.ident == "super")
    };
    let library = match annotated.renamed.as_ref().filter(|path| is_relative(path)) {
        Some(path) => {
            let segments = path.segments.iter().filter(|segment| segment.ident != "self");
            quote!(super #(::#segments)*)
        }
        None => annotated.library.to_token_stream(),
    };
    let ignore = test.keys.ignore.as_ref().map(|reason| {
        let reason = reason.iter();
        quote!(#[ignore #(= #reason)*])
    });
    let suffix = format!("::{name}");
    let (run, kind) = match test.keys.suggest {
        true => (quote!(suggest::run_test), quote!(Suggest)),
        false => (quote!(run_test), quote!(Test)),
    };
    quote! {
        #(#[cfg(#predicates)])*
        #[::core::prelude::v1::test]
        #ignore
        fn #name() {
            #library::__private::#run(#library::__private::label!(#kind, ::core::module_path!(), #suffix), #line);
        }
    }
}

fn registration(annotated: &Annotated<'_>, module: &Ident, test: &Test<'_>) -> TokenStream {
    let Test { name, keys, call, .. } = test;
    let library = &annotated.library;
    let writer = Writer::new(annotated, test);
    let (statements, driver) = match keys.suggest {
        true => (writer.search_body(), quote!(suggest::Driver)),
        false => (writer.body(), quote!(Driver)),
    };
    let signature = quote!(fn __mt_body(__mt_drive: #library::__private::#driver<'_>));
    // Inside an `impl` of the method's type, the attribute's code can say `Self`.
    let (definition, body) = match &call.owner {
        Some(owner) => (
            quote! {
                trait __MtBody { #signature; }
                impl __MtBody for #owner { #signature { #statements } }
            },
            quote!(<#owner as __MtBody>::__mt_body),
        ),
        None => (quote!(#signature { #statements }), quote!(__mt_body)),
    };

    let mut settings = quote!(#library::Settings::new());
    for (key, value) in [("cases", &keys.cases), ("seed", &keys.seed)] {
        let key = Ident::new(key, Span::call_site());
        settings.extend(value.iter().map(|value| quote!(.#key(#value))));
    }
    if let Some(timeout) = &keys.timeout {
        settings = quote!({ use ::core::time::Duration; #library::__private::with_timeout(#settings, #timeout) });
    }

    let is_own = |code: &Code| !matches!(code, Code::Value(_));
    let overflow_probe = if test
        .links
        .iter()
        .map(|(_, link)| link)
        .chain([keys])
        .flat_map(Keys::derivations)
        .any(is_own)
    {
        quote!(::core::option::Option::Some(|__mt_byte| __mt_byte + 1))
    } else {
        quote!(::core::option::Option::None)
    };
    let tolerates = keys.tolerate.is_some();
    let suffix = format!("::{module}::{name}");
    let function = annotated.function.signature.ident.unraw().to_string();
    let shown = keys.shown().into_iter().map(|(key, text)| quote!((#key, #text)));
    let (line, should_fail, ignore) = (line(test), keys.should_fail, keys.ignore.is_some());
    let (aliases, features) = (&call.aliases, features::flags());
    let path = quote!(::core::module_path!(), #suffix);
    let shared = quote! {
        function: #function,
        file: ::core::file!(),
        line: #line,
        build: #library::__build!(#(#features),*),
        settings: || #settings,
        body: #body,
    };
    let entry = if keys.suggest {
        search_descriptor(annotated, test, quote!(path: ::core::concat!(#path), #shared))
    } else {
        let kind = if ignore { quote!(IgnoredRelation) } else { quote!(Relation) };
        quote! {
            #library::registry::Registration {
                __descriptor: #library::__private::Descriptor {
                    label: #library::__private::label!(#kind, #path),
                    #shared
                    keys: &[#(#shown),*],
                    should_fail: #should_fail,
                    ignore: #ignore,
                    tolerates: #tolerates,
                    overflow_probe: #overflow_probe,
                },
            }
        }
    };
    quote! {
        #aliases
        #definition
        #library::__private::inventory::submit! { #entry }
    }
}
