//! The part of a test's body that runs once: fixtures, generators and listed sources.

use mt_syntax::keys::Keys;
use mt_syntax::library::generator;
use mt_syntax::signature::parts;
use mt_syntax::signature::{Access, Supply};
use mt_syntax::tokens::{awaits, bare_expr, blaming};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Expr, Ident, Type};

use super::writer::{Writer, respan, tuple_or_only};

pub fn fixture_variable(index: usize) -> Ident {
    format_ident!("__mt_fixture_{index}")
}

impl Writer<'_> {
    /// Builds what the relation needs, and hands the driver a closure that runs one case.
    pub fn body(mut self) -> TokenStream {
        let private = self.private();
        let (input, listed, source) = self.sourcing();
        let (ty, criteria, case) = (self.input_type(), self.criteria(), self.case());
        let (setup, strategy) = (&self.setup, self.strategy());
        let categories =
            self.keys.categories.iter().map(|category| category.name.unraw().to_string());
        quote! {
            use #private::fallbacks::*;
            #setup
            __mt_drive(#private::Subject {
                listed: #listed,
                generates: #private::generates(&#input),
                criteria: #criteria,
                strategy: #strategy,
                categories: &[#(#categories),*],
                case: &mut |__mt_case| {
                    let __mt_source: #ty = #source;
                    #case
                },
            });
        }
    }

    /// The generator's variable, the number of listed sources, and the expression of a case's source.
    pub fn sourcing(&mut self) -> (Ident, TokenStream, TokenStream) {
        let private = self.private();
        self.runtime();
        self.fixtures();
        let input = self.input();
        let input = self.hoist("input", input);

        let generated = quote!(__mt_case.draw(&#input));
        let (listed, source) = match &self.keys.sources {
            Some(sources) => {
                let sources = self.sources(sources);
                let sources = self.hoist("sources", sources);
                let copy = self.copy_input(&quote!(#sources[__mt_index]));
                self.another_source = quote! {
                    if #private::generates(&#input) { #generated } else {
                        let __mt_index = __mt_case.draw(&(0..#sources.len()));
                        #copy
                    }
                };
                let source = quote! {
                    match __mt_case.listed {
                        ::core::option::Option::Some(__mt_index) => {
                            __mt_case.enter(#private::Step::Generator);
                            #copy
                        }
                        ::core::option::Option::None => #generated,
                    }
                };
                (quote!(#sources.len()), source)
            }
            None => {
                self.another_source = generated.clone();
                (quote!(0), generated)
            }
        };
        (input, listed, source)
    }

    fn criteria(&mut self) -> TokenStream {
        let (private, Keys { min_degree, tolerate, repeat, .. }) = (self.private(), self.keys);
        self.setup.extend(
            repeat
                .iter()
                .map(|repeat| quote!(let __mt_repeat: ::core::primitive::usize = #repeat;)),
        );
        let (min_degree, tolerate) = (min_degree.iter(), tolerate.iter());
        let repeat = repeat.iter().map(|_| quote!(__mt_repeat));
        quote! {
            #private::Criteria {
                #(min_degree: #min_degree,)*
                #(tolerate: ::core::option::Option::Some(#tolerate),)*
                #(repeat: ::core::option::Option::Some(#repeat),)*
                ..#private::Criteria::STRICT
            }
        }
    }

    fn strategy(&self) -> TokenStream {
        let Some(select) = &self.keys.select else {
            return quote!(::core::default::Default::default());
        };
        let selection = self.in_library_scope(select, self.pinned_selection(select));
        quote!((#selection).__strategy)
    }

    /// Each link of the chain has the input's type, so that a `distance` needs no annotations.
    fn pinned_selection(&self, select: &Expr) -> TokenStream {
        let value = match bare_expr(select) {
            Expr::MethodCall(call)
                if ["candidates", "aging", "distance"].iter().any(|name| call.method == name) =>
            {
                let (receiver, method, arguments) =
                    (self.pinned_selection(&call.receiver), &call.method, &call.args);
                quote!(#receiver.#method(#arguments))
            }
            root => root.to_token_stream(),
        };
        let (library, ty) = (self.library.at(blaming(select)), self.input_type());
        quote_spanned!(blaming(select)=> ({ let __mt_selection: #library::Selection<#ty> = #value; __mt_selection }))
    }

    fn runtime(&mut self) {
        let private = self.private();
        let runtime = match &self.keys.runtime {
            Some(runtime) => runtime.to_token_stream(),
            None if self.is_async => {
                quote!(<#private::Executor as ::core::default::Default>::default())
            }
            None => return,
        };
        self.setup.extend(quote!(let __mt_runtime = #runtime;));
    }

    fn fixtures(&mut self) {
        for (index, fixture) in self.keys.fixture.iter().enumerate() {
            let variable = fixture_variable(index);
            let is_mutated = self.call.parameters.iter().any(|parameter| {
                parameter.access == Access::Mutable
                    && matches!(parameter.supply, Supply::Fixture(own) if own == index)
            });
            let mutability = is_mutated.then(|| quote!(mut));
            let mut value = self.in_library_scope(&fixture.value, fixture.value.to_token_stream());
            // An `async` fixture is awaited on the runtime that the function will run on.
            if self.is_async && awaits(fixture.value.to_token_stream()) {
                value = quote!(__mt_runtime.block_on(async { #value }));
            }
            self.setup.extend(quote!(let #mutability #variable = #value;));
            if fixture.name != "self" {
                self.reveal(&fixture.name, quote!(&#variable), false);
            }
        }
    }

    /// The generator of sources.
    fn input(&self) -> TokenStream {
        let arguments = self.call.arguments();
        let Some(input) = &self.keys.input else {
            let defaults = arguments.iter().map(|argument| {
                self.library.default_generator(&argument.owned, blaming(&argument.syntax))
            });
            return tuple_or_only(&defaults.collect::<Vec<_>>());
        };
        let types = parts(&arguments);
        let adapted = match bare_expr(input) {
            Expr::Tuple(tuple) if types.len() > 1 && tuple.elems.len() == types.len() => {
                tuple_or_only(
                    &tuple
                        .elems
                        .iter()
                        .zip(&types)
                        .map(|(part, ty)| self.adapt(part, ty))
                        .collect::<Vec<_>>(),
                )
            }
            whole => self.adapt(whole, &self.input_type()),
        };
        self.in_library_scope(input, adapted)
    }

    fn adapt(&self, expr: &Expr, ty: &impl ToTokens) -> TokenStream {
        let (private, generator) = (self.private_at(expr), generator(expr));
        quote_spanned!(blaming(expr)=> {
            let __mt_generator = #generator;
            #private::Input::<#ty, _>::of(&__mt_generator).adapt(__mt_generator)
        })
    }

    /// A vector of the listed sources.
    fn sources(&self, sources: &Expr) -> TokenStream {
        let (private, span) = (self.private_at(sources), blaming(sources));
        let types: Vec<Type> = parts(&self.call.arguments());
        let names: Vec<_> = (0..types.len())
            .map(|index| respan(&format_ident!("__mt_part_{index}"), span))
            .collect();
        let adapted: Vec<_> = names.iter().zip(&types).map(|(name, ty)| quote_spanned!(span=> #private::Sources::<#ty, _>::of(&#name).adapt(#name))).collect();
        let (pattern, adapted) = (respan(&tuple_or_only(&names), span), tuple_or_only(&adapted));
        self.in_library_scope(
            sources,
            quote_spanned!(span=> #private::listed(#sources, |#pattern| #adapted)),
        )
    }
}
