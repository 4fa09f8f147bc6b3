//! The part of a test's body that runs once: fixtures, and the subject that the engine gets.

use mt_syntax::expr::{Expr, Shape};
use mt_syntax::keys::{Form, Keys};
use mt_syntax::order::Order;
use mt_syntax::signature::{Access, Supply};
use mt_syntax::tokens::{awaits, blaming, find, mentions};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

use super::literals;
use super::sources::Sourcing;
use super::writer::{Setup, Writer, fixture_variable};

impl Writer<'_> {
    /// Builds what the relation needs, and hands the driver a closure that runs one case. `site`
    /// says where the function stands.
    pub fn body(self, links: &[(Ident, Keys)], site: &TokenStream) -> TokenStream {
        let (private, setup) = (self.private(), &mut Setup::default());
        let writer = self.with_fixtures(setup);
        let sourcing = writer.sourcing(setup);
        let (criteria, strategy) = (writer.criteria(setup), writer.strategy());
        let (calling, pooled_calls) = (writer.calling(), writer.pooled_calls(setup));
        let (case, draws_late) = (writer.case(setup, &sourcing, links), writer.draws_late());
        let form = match writer.keys.form() {
            Form::Fixed(_) | Form::Inverse(_) | Form::Property(_) => quote!(Fixed),
            Form::Varying(_) | Form::Chain => quote!(Varying),
            Form::Combine(_) => quote!(Combined),
        };
        let categories =
            writer.keys.categories.iter().map(|category| category.name.unraw().to_string());
        let arguments = writer.call.arguments().into_iter().zip(1..).map(|(argument, number)| {
            argument.name.as_ref().map_or_else(|| format!("argument_{number}"), ToString::to_string)
        });
        let (remakes, ty, literals) =
            (sourcing.remakes(), writer.input_type(), literals::of(writer.body, &private));
        let is_clone =
            if remakes { quote!(#private::Type::<#ty>::PROBE.clones()) } else { quote!(true) };
        let (Sourcing { fields, encode, .. }, setup) = (sourcing, &setup.statements);
        quote! {
            use #private::fallbacks::*;
            #setup
            __mt_drive(#private::Subject {
                #fields
                arguments: &[#(#arguments),*],
                form: #private::Form::#form,
                criteria: #criteria,
                calling: #calling,
                draws_late: #draws_late,
                strategy: #strategy,
                categories: &[#(#categories),*],
                may_share: #remakes,
                is_clone: #is_clone,
                literals: #literals,
                encode: #encode,
                site: ::core::option::Option::Some(#site),
                case: &mut |__mt_case| { #pooled_calls #case },
            });
        }
    }

    /// A body that only shows the source, if the relation has fixtures and its sources need none.
    pub fn source_only_body(&self) -> Option<TokenStream> {
        let Keys { input, sources, select, fixture, .. } = self.keys;
        let needs_one =
            input.iter().chain(sources).chain(select).any(|code| self.mentions_a_fixture(code));
        if fixture.is_empty() || needs_one {
            return None;
        }
        let (private, mut setup) = (self.private(), Setup::default());
        let sourcing = self.sourcing(&mut setup);
        let (source, literals) = (self.source(&sourcing), literals::of(self.body, &private));
        let (Sourcing { fields, encode, .. }, setup, strategy) =
            (sourcing, setup.statements, self.strategy());
        let draws_late = self.draws_late();
        Some(quote! {
            use #private::fallbacks::*;
            #setup
            __mt_drive(#private::Subject {
                #fields
                draws_late: #draws_late,
                strategy: #strategy,
                literals: #literals,
                encode: #encode,
                ..#private::Subject::new(&mut |__mt_case| { #source #private::Ending::Skipped })
            });
        })
    }

    fn draws_late(&self) -> bool {
        !self.keys.chain.is_empty() || Order::of(self.keys, self.function).waits
    }

    fn criteria(&self, setup: &mut Setup) -> TokenStream {
        let (private, Keys { min_degree, tolerate, max_rate, repeat, .. }) =
            (self.private(), self.keys);
        if let Some(repeat) = repeat {
            setup.statements.extend(quote!(let __mt_repeat: ::core::primitive::usize = #repeat;));
        }
        let (min_degree, tolerate, max_rate) =
            (min_degree.iter(), tolerate.iter(), max_rate.iter());
        let repeat = repeat.iter().map(|_| quote!(__mt_repeat));
        quote! {
            #private::Criteria {
                #(min_degree: #min_degree,)*
                #(tolerate: ::core::option::Option::Some(#tolerate),)*
                #(max_rate: ::core::option::Option::Some(#max_rate),)*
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

    /// All that says what the closure in `shared(|| ..)` means, within a module.
    fn shared_closure(&self, value: &Expr) -> Option<String> {
        let Shape::Call { name, arguments, .. } = value.shape() else { return None };
        let closure = arguments
            .first()
            .filter(|it| name == "shared" && matches!(it.shape(), Shape::Closure(_)))?;
        let owner = self.call.owner.as_ref().filter(|_| find(closure.0.clone(), "Self").is_some());
        let is_generic = self.keys.types.iter().any(|entry| mentions(closure, &entry.name));
        let aliases = is_generic.then_some(&self.call.aliases);
        (!awaits(closure.0.clone())).then(|| format!(" {}", quote!(#owner #aliases #closure)))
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
            if let Some(text) = self.shared_closure(&fixture.value) {
                value = quote!(#private::known_as(::core::concat!(::core::module_path!(), #text), || #value));
            }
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
}
