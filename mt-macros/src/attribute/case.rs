//! The order of one case.

use mt_syntax::code::Code;
use mt_syntax::keys::{Category, Form, Given, Keys};
use mt_syntax::library::generator;
use mt_syntax::order::{Order, Preparation};
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::follow_ups::FollowUps;
use super::input::Input;
use super::invoke::{Callee, Invocation, source, source_output};
use super::sources::Sourcing;
use super::writer::{Setup, Writer, respan};

impl Writer<'_> {
    /// The body of the closure that runs a case.
    pub fn case(
        &self,
        setup: &mut Setup,
        sourcing: &Sourcing,
        links: &[(Ident, Keys)],
    ) -> TokenStream {
        let source = self.source(sourcing);
        let rest = match self.keys.form() {
            Form::Chain => self.chain(setup, sourcing, links),
            _ => self.relation(setup, sourcing),
        };
        quote!(#source #rest)
    }

    /// Statements that make the source, and show it.
    pub fn source(&self, Sourcing { first, .. }: &Sourcing) -> TokenStream {
        let (ty, show) = (self.input_type(), self.show_input(&0usize, &source()));
        quote!(let __mt_source: #ty = #first; #show)
    }

    fn relation(&self, setup: &mut Setup, sourcing: &Sourcing) -> TokenStream {
        let Order { before, after, waits } = Order::of(self.keys, self.function);
        let (mut start, mut sources) = (TokenStream::new(), vec![sourcing.source.clone()]);
        if let Form::Combine(_) = self.keys.form() {
            let (place, ty, value) = (quote!(__mt_second), self.input_type(), &sourcing.second);
            let remade = sourcing.remakes().then(|| {
                start.extend(quote!(let __mt_mark = __mt_case.mark();));
                quote!(__mt_case.remake::<#ty>(__mt_mark, |__mt_case| #value))
            });
            let show = self.show_input(&1usize, &place);
            start.extend(quote!(let #place: #ty = #value; #show));
            sources.push(Input { place, remade });
        }
        let (early, before) = self.clone().prepare(setup, &before, &sources);
        let selection = (!self.is_link).then(|| early.selection(&sources[0]));

        let remakes = sourcing.remakes();
        let needed_later =
            waits || self.keeps_inputs() || self.watches_state() || self.keys.inverse.is_some();
        let call = early.invoke(Invocation {
            index: quote!(0),
            name: 0,
            callee: Callee::Source,
            input: sources[0].clone(),
            output: source_output(),
            needed_later,
            may_be_aliased: remakes,
        });
        let (late, after) = early.prepare(setup, &after, &sources);
        let show_again = remakes.then(|| self.show_input(&0usize, &source()));
        let alone = |judgement| {
            let show_again = show_again.as_ref().filter(|_| needed_later);
            let ending = self.ending(quote!(#call #show_again #after #judgement));
            let private = self.private();
            quote!(#before #selection __mt_case.compare(#private::Equality::Different, &(), &()); #ending)
        };
        let FollowUps { variables, types, makers, derivation, calls, judgement } =
            match self.keys.form() {
                Form::Inverse(code) => return alone(late.round_trip(setup, code, &sources[0])),
                Form::Property(code) => return alone(late.property(code, &sources[0])),
                Form::Varying(code) => late.varying(setup, code, &sources, waits),
                Form::Combine(code) => late.combined(setup, code, &sources, waits),
                Form::Fixed(_) | Form::Chain => late.fixed(setup, &sources, waits),
            };

        let (skip, some) = (self.skip(), quote!(::core::option::Option::Some));
        let first_call = if waits {
            quote!(#call #show_again #after #derivation)
        } else {
            // The follow-ups are declared first, so that they outlive the source's output.
            quote! {
                #(let #variables: #types;)*
                let __mt_derived = if __mt_case.derives() {
                    #derivation
                    #some((#(#variables,)*))
                } else {
                    ::core::option::Option::None
                };
                #call
                let #some(__mt_derived) = __mt_derived else { #skip };
                (#(#variables,)*) = __mt_derived;
            }
        };
        let states = self.states_before();
        let ending = self.ending(quote!(#makers #first_call #states #calls #judgement));
        quote!(#start #before #selection #ending)
    }

    /// Whether the follow-ups are needed after their calls.
    pub fn keeps_inputs(&self) -> bool {
        self.is_link || self.keys.wants_inputs()
    }

    /// Returns the statements, and the writer for what follows them.
    fn prepare(
        mut self,
        setup: &mut Setup,
        steps: &[Preparation<'_>],
        sources: &[Input],
    ) -> (Self, TokenStream) {
        let mut statements = TokenStream::new();
        for step in steps {
            match step {
                Preparation::Given(given) => {
                    let variable = format_ident!("__mt_given_{}", self.visible_count());
                    statements.extend(self.given(setup, given, &variable, &sources[0]));
                    let value = self.copy(&variable, &given.name);
                    self = self.revealing(&given.name, value, true);
                }
                Preparation::Assume(_) => {
                    for source in sources {
                        statements.extend(self.assume(source));
                    }
                }
            }
        }
        (self, statements)
    }

    /// Each link is the whole case of a sibling, which leaves its follow-up in `__mt_next`.
    fn chain(
        &self,
        setup: &mut Setup,
        sourcing: &Sourcing,
        links: &[(Ident, Keys)],
    ) -> TokenStream {
        let (ty, private) = (self.input_type(), self.private());
        let (assume, selection) = (self.assume(&sourcing.source), self.selection(&sourcing.source));
        let (mut names, mut arms) = (Vec::new(), TokenStream::new());
        for (index, (name, keys)) in links.iter().enumerate() {
            let case = self.for_link(keys).relation(setup, sourcing);
            names.push(name.to_string());
            arms.extend(quote!(#index => { #case }));
        }
        quote! {
            #assume
            #selection
            __mt_case.chain(&[#(#names),*], __mt_source, |__mt_case, __mt_link, __mt_source: #ty, __mt_next| {
                match __mt_link { #arms _ => #private::Ending::Skipped }
            })
        }
    }

    /// Where a case ends that is only a candidate of a selection.
    fn selection(&self, source: &Input) -> TokenStream {
        let (private, debug) = (self.private(), self.debug(&quote!(__mt_choice)));
        let categories =
            self.keys.categories.iter().enumerate().map(|(index, Category { choice, .. })| {
                let value = self.in_user_scope(
                    choice,
                    self.apply(choice, self.values_of(source), &|_, _| quote!()),
                );
                quote_spanned! {blaming(choice)=>
                    __mt_case.enter(#private::Step::Categories);
                    let __mt_choice = #value;
                    __mt_case.categorize(#index, &__mt_choice, #debug);
                }
            });
        quote! {
            #(#categories)*
            if __mt_case.is_candidate() { return __mt_case.offer(__mt_source); }
        }
    }

    pub fn assume(&self, input: &Input) -> TokenStream {
        let Some(assume) = &self.keys.assume else { return TokenStream::new() };
        let (enter, skip) = (self.enter(quote!(Assume)), self.skip());
        let holds =
            self.in_user_scope(assume, self.apply(assume, self.values_of(input), &|_, _| quote!()));
        quote! {
            #enter
            let __mt_holds: ::core::primitive::bool = #holds;
            if !__mt_holds { #skip }
        }
    }

    fn given(
        &self,
        setup: &mut Setup,
        given: &Given,
        variable: &Ident,
        source: &Input,
    ) -> TokenStream {
        let Given { name, ty, generator: code } = given;
        let span = blaming(code);
        let draw = |generator: TokenStream| quote_spanned!(span=> __mt_case.draw(&#generator));
        let value = match code {
            Code::Closure(closure) => {
                let mut closure = closure.clone();
                closure.body = generator(&closure.body);
                let generator = self.apply(
                    &Code::Closure(closure),
                    self.values_of(source),
                    &self.marked_output(),
                );
                self.in_library_scope(code, draw(generator))
            }
            Code::Path(expr) | Code::Value(expr) => {
                let generator = generator(expr);
                if self.depends_on_draws(code) {
                    self.in_library_scope(code, draw(quote!((#generator))))
                } else {
                    let built = self.in_library_scope(code, generator.into_token_stream());
                    draw(respan(&setup.hoist("generator", built), span))
                }
            }
        };
        let (ty, label, enter) = (ty.iter(), name.to_string(), self.enter(quote!(Generator)));
        let show = self.show(quote!(Given(#label)), &[self.debug(variable)]);
        quote!(#enter let #variable #(: #ty)* = #value; #show)
    }
}
