//! The part of a test's body that runs once: fixtures, generators and listed sources.

use mt_syntax::expr::{Expr, Shape};
use mt_syntax::keys::{Form, Keys};
use mt_syntax::library::generator;
use mt_syntax::signature::{Access, Supply, parts};
use mt_syntax::tokens::{awaits, blaming, mentions};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

use super::facts;
use super::writer::{Setup, Writer, respan, tuple_or_only};

pub fn fixture_variable(index: usize) -> Ident {
    format_ident!("__mt_fixture_{index}")
}

/// The code that comes by the sources of a case.
pub struct Sourcing {
    /// The fields `listed` and `generates` of a subject.
    pub fields: TokenStream,
    /// The expressions of a case's source, and of one more.
    pub first: TokenStream,
    pub second: TokenStream,
    /// Whether those may be evaluated again, for a transform that must share nothing with them.
    pub remakes: bool,
}

impl Writer<'_> {
    /// Builds what the relation needs, and hands the driver a closure that runs one case. `site`
    /// says where the function stands.
    pub fn body(self, links: &[(Ident, Keys)], site: &TokenStream) -> TokenStream {
        let (private, setup) = (self.private(), &mut Setup::default());
        let writer = self.with_fixtures(setup);
        let sourcing = writer.sourcing(setup);
        let (criteria, strategy) = (writer.criteria(setup), writer.strategy());
        let case = writer.case(setup, &sourcing, links);
        let form = match writer.keys.form() {
            Form::Fixed(_) => quote!(Fixed),
            Form::Varying(_) | Form::Chain => quote!(Varying),
            Form::Combine(_) => quote!(Combined),
        };
        let categories =
            writer.keys.categories.iter().map(|category| category.name.unraw().to_string());
        let (Sourcing { fields, remakes, .. }, setup) = (sourcing, &setup.statements);
        quote! {
            use #private::fallbacks::*;
            #setup
            __mt_drive(#private::Subject {
                #fields
                form: #private::Form::#form,
                criteria: #criteria,
                strategy: #strategy,
                categories: &[#(#categories),*],
                may_share: #remakes,
                site: ::core::option::Option::Some(#site),
                case: &mut |__mt_case| { #case },
            });
        }
    }

    /// A body that only shows the source, if the relation has fixtures and its sources need none.
    pub fn source_only_body(&self) -> Option<TokenStream> {
        let Keys { input, sources, fixture, .. } = self.keys;
        let needs_one = input.iter().chain(sources).any(|code| self.mentions_a_fixture(code));
        if fixture.is_empty() || needs_one {
            return None;
        }
        let (private, mut setup) = (self.private(), Setup::default());
        let sourcing = self.sourcing(&mut setup);
        let (source, fields, setup) = (self.source(&sourcing), sourcing.fields, setup.statements);
        Some(quote! {
            use #private::fallbacks::*;
            #setup
            __mt_drive(#private::Subject {
                #fields
                ..#private::Subject::new(&mut |__mt_case| { #source #private::Ending::Skipped })
            });
        })
    }

    pub fn sourcing(&self, setup: &mut Setup) -> Sourcing {
        let (private, input) = (self.private(), setup.hoist("input", self.input()));
        let generates = quote!(#private::generates(&#input));
        let drawn = quote!(__mt_case.draw(&#input));
        let remakes =
            facts::may_share(self.call) && self.keys.chain.is_empty() && !self.keys.suggest;
        let Some(expr) = &self.keys.sources else {
            let fields = quote!(listed: 0, generates: #generates,);
            return Sourcing { fields, first: drawn.clone(), second: drawn, remakes };
        };

        // A closure that kept a fixture borrowed would keep the function from mutating it.
        let list = (remakes && !self.mentions_a_fixture(expr)).then(|| {
            let sources = self.sources(expr);
            setup.hoist("list", quote!(|| #sources))
        });
        let sources = list.as_ref().map_or_else(|| self.sources(expr), |list| quote!(#list()));
        let sources = setup.hoist("sources", sources);
        let mut listed = self.copy_input(&quote!(#sources[__mt_index]));
        if let Some(list) = list {
            listed = quote! {
                #private::relisted(__mt_case.remakes(), &#list, __mt_index).unwrap_or_else(|| #listed)
            };
        }
        let enter = self.enter(quote!(Generator));
        Sourcing {
            fields: quote!(listed: #sources.len(), generates: #generates,),
            first: quote! {
                match __mt_case.listed() {
                    ::core::option::Option::Some(__mt_index) => { #enter #listed }
                    ::core::option::Option::None => #drawn,
                }
            },
            second: quote! {
                if #generates { #drawn } else {
                    let __mt_index = __mt_case.draw(&(0..#sources.len()));
                    #listed
                }
            },
            remakes,
        }
    }

    fn mentions_a_fixture(&self, code: &Expr) -> bool {
        self.keys.fixture.iter().any(|fixture| mentions(code, &fixture.name))
    }

    fn criteria(&self, setup: &mut Setup) -> TokenStream {
        let (private, Keys { min_degree, tolerate, repeat, .. }) = (self.private(), self.keys);
        if let Some(repeat) = repeat {
            setup.statements.extend(quote!(let __mt_repeat: ::core::primitive::usize = #repeat;));
        }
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
        let value = match select.shape() {
            Shape::MethodCall { receiver, name, arguments, .. }
                if ["candidates", "aging", "distance"].iter().any(|known| name == known) =>
            {
                let receiver = self.pinned_selection(&receiver);
                quote!(#receiver.#name(#(#arguments),*))
            }
            _ => select.bare().0,
        };
        let (library, ty) = (self.library.at(blaming(select)), self.input_type());
        quote_spanned!(blaming(select)=> ({ let __mt_selection: #library::Selection<#ty> = #value; __mt_selection }))
    }

    /// Builds the runtime and the fixtures, and returns the writer for code that sees them.
    pub fn with_fixtures(mut self, setup: &mut Setup) -> Self {
        let private = self.private();
        if let Some(runtime) = &self.keys.runtime {
            setup.statements.extend(quote!(let __mt_runtime = #runtime;));
        } else if self.is_async {
            let runtime = quote!(<#private::Runtime as ::core::default::Default>::default());
            setup.statements.extend(quote!(let __mt_runtime = #runtime;));
        }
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
            setup.statements.extend(quote!(let #mutability #variable = #value;));
            if fixture.name != "self" {
                self = self.revealing(&fixture.name, quote!(&#variable), false);
            }
        }
        self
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
        let mut adapted = Vec::new();
        match input.shape() {
            Shape::Tuple(parts) if types.len() > 1 && parts.len() == types.len() => {
                for (index, part) in parts.iter().enumerate() {
                    adapted.push(self.adapt(part, types[index]));
                }
            }
            _ => adapted.push(self.adapt(&input.bare(), &self.input_type())),
        }
        self.in_library_scope(input, tuple_or_only(&adapted))
    }

    fn adapt(&self, expr: &Expr, ty: &dyn ToTokens) -> TokenStream {
        let (private, generator) = (self.private_at(expr), generator(expr));
        quote_spanned!(blaming(expr)=> {
            let __mt_generator = #generator;
            #private::Input::<#ty, _>::of(&__mt_generator).adapt(__mt_generator)
        })
    }

    /// A vector of the listed sources.
    fn sources(&self, sources: &Expr) -> TokenStream {
        let (private, span) = (self.private_at(sources), blaming(sources));
        let types = parts(&self.call.arguments());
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
