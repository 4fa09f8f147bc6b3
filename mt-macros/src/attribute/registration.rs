//! Registers each relation of a function, and gives it a test.
//!
//! Each relation becomes a `const _` block in the user's own scope, which holds its body and its
//! registration. The test module holds only one-line tests that look the registration up.

use mt_syntax::code::Code;
use mt_syntax::function::Function;
use mt_syntax::keys::Keys;
use mt_syntax::library::Library;
use mt_syntax::model::{Annotated, Test};
use mt_syntax::names;
use mt_syntax::tokens::{as_written, blaming};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Attribute, Ident, Meta, MetaList};

use super::search_descriptor::search_descriptor;
use super::writer::Writer;
use super::{facts, features, sources};

/// The name of each generated function, and of the trait that holds it for a method.
const BODY: (&str, &str) = ("__mt_body", "__MtBody");
const SOURCE_ONLY: (&str, &str) = ("__mt_source_only", "__MtSourceOnly");

pub fn tests(annotated: &Annotated<'_>) -> TokenStream {
    let Annotated { function, tests, .. } = annotated;
    let module = names::of_module(*function);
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
    let Function { definition, attributes, owner } = annotated.function;
    let (mut allowances, inner) = (TokenStream::new(), definition.inner_attributes());
    let of_block = owner.map_or([&[][..]; 2], |it| [it.attributes, &it.head.inner_attributes]);
    for attributes in [of_block[0], of_block[1], attributes, &inner] {
        for Attribute { meta, .. } in attributes {
            let is = |name| meta.path().is_ident(name);
            match meta {
                Meta::List(MetaList { tokens, .. }) if is("allow") || is("expect") => {
                    allowances.extend(quote!(#[allow(#tokens)]));
                }
                _ if is("deprecated") => allowances.extend(quote!(#[allow(deprecated)])),
                _ => {}
            }
        }
    }
    allowances
}

fn line(test: &Test<'_>) -> TokenStream {
    quote_spanned!(test.declaration.span=> ::core::line!())
}

fn test_function(annotated: &Annotated<'_>, test: &Test<'_>) -> TokenStream {
    let (name, predicates, line) = (&test.name, &test.declaration.predicates, line(test));
    let is_relative = |path: &syn::Path| {
        path.segments.first().is_some_and(|first| first.ident == "self" || first.ident == "super")
    };
    let library = match annotated.renamed.as_deref().filter(|path| is_relative(path)) {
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
    let kind = if test.keys.suggest { quote!(Suggest) } else { quote!(Test) };
    quote! {
        #(#[cfg(#predicates)])*
        #[::core::prelude::v1::test]
        #ignore
        fn #name() {
            #library::__private::run_test(#library::__private::label!(#kind, ::core::module_path!(), #suffix), #line);
        }
    }
}

fn registration(annotated: &Annotated<'_>, module: &Ident, test: &Test<'_>) -> TokenStream {
    let Test { name, keys, call, .. } = test;
    let library = &annotated.library;
    let (definitions, body) = bodies(annotated, test);
    let (settings, arithmetic) = (settings(library, keys), arithmetic(library, test));
    let suffix = format!("::{module}::{name}");
    let function = annotated.function.definition.ident.unraw().to_string();
    let shown = keys.shown().into_iter().map(|(key, text)| quote!((#key, #text)));
    let (line, should_fail, ignore) = (line(test), keys.should_fail, keys.ignore.is_some());
    let serial = keys.serial.as_ref().map_or(quote!(None), |name| quote!(Some(#name)));
    let (has_rate, aliases, features) =
        (keys.tolerate.is_some() || keys.max_rate.is_some(), &call.aliases, features::flags());
    let (source_names, is_bare_property) =
        (sources::names(keys.sources.as_ref()), matches!(keys.property, Some(None)));
    let follow_up_function = match (&keys.follow_up, &keys.inverse) {
        (Some(Code::Path(path)), _) | (_, Some(Code::Path(path))) => as_written(path.0.clone()),
        (Some(_), _) => "follow_up".to_owned(),
        (_, Some(_)) => "inverse".to_owned(),
        (None, None) => function.clone(),
    };
    // Only a relation that is due to run is missed in a target without a harness.
    let kind = if ignore || keys.suggest { quote!(IgnoredRelation) } else { quote!(Relation) };
    quote! {
        #aliases
        #definitions
        #library::__private::inventory::submit! {
            #library::registry::Registration {
                __descriptor: #library::__private::Descriptor {
                    label: #library::__private::label!(#kind, ::core::module_path!(), #suffix),
                    function: #function,
                    follow_up_function: #follow_up_function,
                    source_names: &[#(#source_names),*],
                    file: ::core::file!(),
                    line: #line,
                    keys: &[#(#shown),*],
                    should_fail: #should_fail,
                    is_bare_property: #is_bare_property,
                    ignore: #ignore,
                    has_rate: #has_rate,
                    serial: ::core::option::Option::#serial,
                    build: #library::__build!(#(#features),*),
                    settings: || #settings,
                    arithmetic: #arithmetic,
                    body: #library::__private::TestBody::#body,
                },
            }
        }
    }
}

/// The functions of a test, and the variant of `TestBody` that names them.
fn bodies(annotated: &Annotated<'_>, test: &Test<'_>) -> (TokenStream, TokenStream) {
    let writer = Writer::new(annotated, test);
    let private = writer.private();
    let define = |(name, holder): (&str, &str), driver: TokenStream, statements: TokenStream| {
        let name = Ident::new(name, Span::call_site());
        let signature = quote!(fn #name(__mt_drive: #private::#driver<'_>));
        // Inside an `impl` of the method's type, the attribute's code can say `Self`.
        let Some(owner) = &test.call.owner else {
            return (quote!(#signature { #statements }), quote!(#name));
        };
        let holder = Ident::new(holder, Span::call_site());
        let definition = quote! {
            trait #holder { #signature; }
            impl #holder for #owner { #signature { #statements } }
        };
        (definition, quote!(<#owner as #holder>::#name))
    };
    if test.keys.suggest {
        let (definition, body) = define(BODY, quote!(suggest::Driver), writer.search_body());
        let descriptor = search_descriptor(annotated, test, body);
        let body = quote!(Suggest(|__mt_invocation| #private::suggest::run(__mt_invocation, &#descriptor)));
        return (definition, body);
    }
    let (mut definitions, mut source_only) = (TokenStream::new(), quote!(None));
    if let Some(statements) = writer.source_only_body() {
        let (definition, body) = define(SOURCE_ONLY, quote!(Driver), statements);
        (definitions, source_only) = (definition, quote!(Some(#body)));
    }
    let statements = writer.body(&test.links, &site(annotated));
    let (definition, whole) = define(BODY, quote!(Driver), statements);
    let bodies = quote!(#private::Bodies { whole: #whole, source_only: ::core::option::Option::#source_only });
    (quote!(#definition #definitions), quote!(Relation(#bodies)))
}

fn site(Annotated { library, function, start, .. }: &Annotated<'_>) -> TokenStream {
    let line = |span: Span| quote_spanned!(span=> ::core::line!());
    let place = |brace: Span| quote_spanned!(brace=> (::core::line!(), ::core::column!()));
    let (first, body) = (line(start.own), function.definition.braces);
    let (open, close) = (place(body.open()), place(body.close()));
    let shared = match (start.shared, function.owner) {
        (Some(first), Some(owner)) => {
            [line(first), line(syn::spanned::Spanned::span(&owner.head.self_ty))]
        }
        _ => [quote!(0), quote!(0)],
    };
    quote!(#library::__private::Site { file: ::core::file!(), line: #first, shared: [#(#shared),*], body: [#open, #close] })
}

fn settings(library: &Library, keys: &Keys) -> TokenStream {
    let mut settings = quote!(#library::Settings::new());
    for (key, value) in [("cases", &keys.cases), ("seed", &keys.seed), ("time", &keys.time)] {
        let key = Ident::new(key, Span::call_site());
        settings.extend(value.as_ref().map(|value| quote!(.#key(#value))));
    }
    if let Some(timeout) = &keys.timeout {
        settings = quote!(#library::__private::with_timeout(#settings, #timeout));
    }
    let duration = (keys.timeout.is_some() || keys.time.is_some()).then(|| {
        quote!(
            use ::core::time::Duration;
        )
    });
    quote!({ #duration #settings })
}

fn arithmetic(library: &Library, Test { keys, links, call, .. }: &Test<'_>) -> TokenStream {
    let computes = |keys: &Keys| keys.derivations().any(facts::may_compute);
    match facts::narrowest_integer(call) {
        Some(bits) if computes(keys) || links.iter().any(|(_, link)| computes(link)) => {
            quote!(::core::option::Option::Some(#library::__private::Arithmetic {
                add_one: |__mt_byte| __mt_byte + 1,
                bits: #bits,
            }))
        }
        _ => quote!(::core::option::Option::None),
    }
}
