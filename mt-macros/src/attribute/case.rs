//! The order of one case, once `__mt_source` is drawn.

use mt_syntax::code::{Code, Marker, Parameter};
use mt_syntax::keys::{Category, Form, Given};
use mt_syntax::library::generator;
use mt_syntax::order::{Order, Preparation};
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::invoke::{Callee, Invocation};
use super::writer::{Plain, Writer, respan};

pub fn source() -> Ident {
    format_ident!("__mt_source")
}

pub fn source_output() -> Ident {
    format_ident!("__mt_output")
}

/// The statements for the follow-ups, in the three places where they go.
pub struct FollowUps {
    pub derivation: TokenStream,
    pub calls: TokenStream,
    pub verdict: TokenStream,
}

impl Writer<'_> {
    pub fn case(&mut self) -> TokenStream {
        if let Form::Chain = self.keys.form() { self.chain() } else { self.relation(false) }
    }

    fn relation(&mut self, is_link: bool) -> TokenStream {
        let keys = self.keys;
        let order = Order::of(keys, self.function);
        let mut before = self.note_input(&0usize, &source());
        let mut sources = vec![source()];
        if let Form::Combine(_) = keys.form() {
            sources.push(format_ident!("__mt_second"));
            before.extend(self.second_source(&sources[1]));
        }
        before.extend(self.prepare(&order.before, &sources));
        if !is_link {
            before.extend(self.selection());
        }

        let keeps_inputs = is_link || keys.judges().any(|code| code.wants(Marker::Inputs));
        let call = self.invoke(Invocation {
            index: quote!(0),
            callee: Callee::Source,
            input: source().into_token_stream(),
            output: source_output(),
            needed_later: order.waits || keeps_inputs,
        });

        let after = self.prepare(&order.after, &sources);
        let FollowUps { derivation, calls, verdict } = match keys.form() {
            Form::Varying(code) => self.varying(code),
            Form::Combine(code) => self.combined(code, &sources[1]),
            Form::Fixed(_) | Form::Chain => self.fixed(keeps_inputs, is_link),
        };
        if order.waits {
            quote!(#before #call #after #derivation #calls #verdict)
        } else {
            quote!(#before #derivation #call #calls #verdict)
        }
    }

    fn prepare(&mut self, steps: &[Preparation<'_>], sources: &[Ident]) -> TokenStream {
        let each = steps.iter().map(|step| match step {
            Preparation::Given(given) => self.given(given),
            Preparation::Assume(_) => sources.iter().map(|source| self.assume(source)).collect(),
        });
        each.collect()
    }

    /// Each link is the whole case of a sibling, which leaves its follow-up in `__mt_next`.
    fn chain(&mut self) -> TokenStream {
        let (keys, ty) = (self.keys, self.input_type());
        let mut before = self.note_input(&0usize, &source());
        before.extend(self.assume(&source()));
        before.extend(self.selection());

        let names = self.links.iter().map(|(name, _)| name.to_string());
        let links = self.links.iter().enumerate().map(|(index, (_, link))| {
            let visible = self.visible_count();
            self.keys = link;
            let case = self.relation(true);
            self.hide_from(visible);
            quote!(#index => (|| { #case })(),)
        });
        let links: TokenStream = links.collect();
        self.keys = keys;
        quote! {
            #before
            __mt_case.chain(&[#(#names),*], __mt_source, |__mt_case, __mt_link, __mt_source: #ty| {
                let mut __mt_next = ::core::option::Option::None;
                match __mt_link { #links _ => {} }
                __mt_next
            });
        }
    }

    /// An input, for a closure's plain parameters.
    pub fn values_of(&self, input: &Ident) -> Plain {
        let copy = self.copy_input(input);
        if self.call.arguments().len() == 1 { Plain::One(copy) } else { Plain::Tuple(copy) }
    }

    /// The value of `#[output]`.
    pub fn marked_output(&self) -> impl Fn(Marker, &Parameter) -> TokenStream {
        |_, parameter| self.copy(&source_output(), &parameter.pattern)
    }

    /// Where a case ends that is only a candidate of a selection.
    fn selection(&self) -> TokenStream {
        let (private, debug) = (self.private(), self.debug(&quote!(__mt_choice)));
        let categories =
            self.keys.categories.iter().enumerate().map(|(index, Category { choice, .. })| {
                let value = self.in_user_scope(
                    choice,
                    self.apply(choice, self.values_of(&source()), &|_, _| quote!()),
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

    fn second_source(&self, second: &Ident) -> TokenStream {
        let (ty, draw, note) =
            (self.input_type(), &self.another_source, self.note_input(&1usize, second));
        quote! {
            let #second: #ty = #draw;
            if __mt_case.tracing { __mt_case.note_combination(); }
            #note
        }
    }

    pub fn assume(&self, input: &Ident) -> TokenStream {
        let Some(assume) = &self.keys.assume else { return TokenStream::new() };
        let private = self.private();
        let holds =
            self.in_user_scope(assume, self.apply(assume, self.values_of(input), &|_, _| quote!()));
        quote! {
            __mt_case.enter(#private::Step::Assume);
            let __mt_holds: ::core::primitive::bool = #holds;
            if !__mt_holds { return; }
        }
    }

    fn given(&mut self, Given { name, ty, generator: code }: &Given) -> TokenStream {
        let (private, span) = (self.private(), blaming(code));
        let draw = |generator: TokenStream| quote_spanned!(span=> __mt_case.draw(&#generator));
        let value = match code {
            Code::Closure(closure) => {
                let mut closure = closure.clone();
                *closure.syntax.body = generator(&closure.syntax.body);
                let generator = self.apply(
                    &Code::Closure(closure),
                    self.values_of(&source()),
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
                    draw(respan(&self.hoist("generator", built), span))
                }
            }
        };
        let variable = self.variable("given");
        self.reveal(name, self.copy(&variable, name), true);
        let (ty, label, debug) = (ty.iter(), name.to_string(), self.debug(&variable));
        quote! {
            __mt_case.enter(#private::Step::Generator);
            let #variable #(: #ty)* = #value;
            if __mt_case.tracing { __mt_case.note_given(#label, #debug); }
        }
    }
}
