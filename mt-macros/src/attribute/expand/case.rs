//! The part of a test's body that runs for each case, once `__mt_source` is drawn.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, Ident};

use super::writer::{Plain, Writer, respan, rewrite};
use crate::attribute::code::{Code, Marker, Parameter};
use crate::attribute::keys::Given;
use crate::library::generator;
use crate::tokens::{bare_expr, blaming, mentions};

fn source() -> Ident {
    format_ident!("__mt_source")
}

fn source_output() -> Ident {
    format_ident!("__mt_output")
}

impl Writer<'_> {
    /// All that does not need the source's output comes before the first call. A case that is
    /// skipped then costs no call, and an overflow in a transform is never blamed on the function.
    pub fn case(&mut self) -> TokenStream {
        let keys = self.keys;
        let transforms: Vec<&Code> = keys.transform.iter().flat_map(|list| &list.items).collect();
        let mut late: Vec<&Given> = Vec::new();
        let is_late = |code: &Code, late: &[&Given]| {
            code.wants(Marker::Output) || late.iter().any(|given| mentions(code, &given.name))
        };

        let mut before = self.note_input(0, &source());
        let assumes_first = keys
            .assume
            .as_ref()
            .is_some_and(|assume| keys.given.iter().all(|given| !mentions(assume, &given.name)));
        if assumes_first {
            before.extend(self.assume());
        }
        for given in &keys.given {
            if is_late(&given.generator, &late) {
                late.push(given);
            } else {
                before.extend(self.given(given));
            }
        }
        let assumes_late = keys.assume.as_ref().is_some_and(|assume| is_late(assume, &late));
        if !assumes_first && !assumes_late {
            before.extend(self.assume());
        }

        let waits = !late.is_empty() || transforms.iter().any(|code| is_late(code, &late));
        let mut judges =
            keys.relation.iter().chain(keys.expect.iter().flat_map(|list| &list.items));
        let shows_inputs = judges.any(|code| code.wants(Marker::Inputs));
        let call = self.invoke(0, &source(), &source_output(), waits || shows_inputs);

        let mut derivation: TokenStream = late.iter().map(|given| self.given(given)).collect();
        if assumes_late {
            derivation.extend(self.assume());
        }
        let inputs: Vec<Ident> = transforms.iter().map(|_| self.variable("follow_up")).collect();
        let outputs: Vec<Ident> = transforms.iter().map(|_| self.variable("output")).collect();
        let mut calls = TokenStream::new();
        for (index, transform) in transforms.iter().enumerate() {
            derivation.extend(self.follow_up(index + 1, transform, &inputs[index]));
            calls.extend(self.invoke(index + 1, &inputs[index], &outputs[index], shows_inputs));
        }
        let verdict = self.verdict(&inputs, &outputs);
        if waits {
            quote!(#before #call #derivation #calls #verdict)
        } else {
            quote!(#before #derivation #call #calls #verdict)
        }
    }

    /// The source, for a closure's plain parameters.
    fn source_values(&self) -> Plain {
        let copy = self.copy_input(&source());
        if self.call.arguments().len() == 1 { Plain::One(copy) } else { Plain::Tuple(copy) }
    }

    /// The value of `#[output]`.
    fn marked_output(&self) -> impl Fn(Marker, &Parameter) -> TokenStream {
        |_, parameter| self.copy(&source_output(), &parameter.pattern)
    }

    fn assume(&self) -> TokenStream {
        let Some(assume) = &self.keys.assume else { return TokenStream::new() };
        let private = self.private();
        let holds =
            self.in_user_scope(assume, self.apply(assume, self.source_values(), &|_, _| quote!()));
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
                    self.source_values(),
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

    fn follow_up(&mut self, index: usize, transform: &Code, variable: &Ident) -> TokenStream {
        let (private, ty, span) = (self.private(), self.input_type(), blaming(transform));
        let copy = self.copy_input(&source());
        let value = match transform {
            Code::Closure(closure) => {
                let rng = transform.marked(Marker::Rng).map_or(
                    quote!(_),
                    |Parameter { pattern, ty, .. }| {
                        let ty = ty.iter();
                        quote!(#pattern #(: #ty)*)
                    },
                );
                let (values, closure) =
                    rewrite(closure, self.source_values(), &self.marked_output(), Some(rng));
                self.in_user_scope(
                    transform,
                    quote_spanned!(span=> __mt_case.derive::<_, #ty>(#values, #closure)),
                )
            }
            Code::Path(_) => {
                let applied = self.apply(transform, self.source_values(), &|_, _| quote!());
                quote!({ __mt_case.enter(#private::Step::Transform); #applied })
            }
            Code::Value(value) => {
                let built = self.in_library_scope(value, self.pinned(value, &ty));
                if self.depends_on_draws(value) {
                    quote!({ __mt_case.enter(#private::Step::Transform); __mt_case.transform(&#built, #copy) })
                } else {
                    let built = self.hoist("transform", built);
                    quote!(__mt_case.transform(&#built, #copy))
                }
            }
        };
        let note = self.note_input(index, variable);
        quote! {
            let #variable: #ty = #value;
            __mt_case.changed |= #private::Probe(&#variable).differs_from(&__mt_source);
            #note
        }
    }

    /// A library transform with the root of its chain pinned to `ty`, so that the rest is inferred.
    fn pinned(&self, transform: &Expr, ty: &TokenStream) -> TokenStream {
        let (span, library) = (blaming(transform), self.library.at(blaming(transform)));
        let value = match bare_expr(transform) {
            Expr::MethodCall(call) if call.method == "then" => {
                let (first, method) = (self.pinned(&call.receiver, ty), &call.method);
                let next = call.args.iter().map(|next| self.pinned(next, ty));
                return quote_spanned!(span=> #first.#method(#(#next),*));
            }
            Expr::Tuple(tuple) => {
                let types = crate::attribute::valid::parts(&self.call.arguments());
                let is_whole = ty.to_string() == self.input_type().to_string()
                    && types.len() == tuple.elems.len();
                let parts = tuple.elems.iter().enumerate().map(|(index, part)| {
                    self.pinned(
                        part,
                        &if is_whole { types[index].to_token_stream() } else { quote!(_) },
                    )
                });
                quote_spanned!(span=> ::core::convert::From::from((#(#parts,)*)))
            }
            Expr::Closure(closure) if closure.inputs.len() == 1 => {
                let private = self.private_at(closure);
                quote_spanned!(span=> #library::Transform::new(move |__mt_part: #ty, _| #private::call(__mt_part, #closure)))
            }
            other => other.to_token_stream(),
        };
        quote_spanned!(span=> ({ let __mt_transform: #library::Transform<#ty> = #value; __mt_transform }))
    }

    /// Judges the outputs, and ends the case.
    fn verdict(&mut self, inputs: &[Ident], outputs: &[Ident]) -> TokenStream {
        let (private, output) = (self.private(), source_output());
        let (preparation, relation) = self.library_relation().unzip();
        let Some(expect) = &self.keys.expect else {
            let Some(relation) = relation else {
                let judgement = self.ask_user(quote!((#output, #(#outputs),*)), inputs, None);
                return quote!(let __mt_judgement = #judgement; __mt_case.conclude(__mt_judgement););
            };
            let places = (0..outputs.len())
                .map(|index| self.note_output(index + 1, &quote!(__mt_outputs[#index])));
            let first = self.note_output(0, &output);
            return quote! {
                let __mt_outputs = [#(#outputs),*];
                #preparation
                let __mt_judgement = __mt_case.relate(&#relation, &#output, &__mt_outputs);
                if __mt_case.conclude(__mt_judgement) { #first #(#places)* }
            };
        };

        let count = outputs.len();
        let mut judgements = Vec::new();
        for (index, actual) in outputs.iter().enumerate() {
            let expect = &expect.items[index.min(expect.items.len() - 1)];
            let from = if index + 1 == count {
                output.to_token_stream()
            } else {
                self.copy(&output, expect)
            };
            let expected = self.apply(expect, Plain::One(from), &|_, parameter| {
                self.inputs(parameter, inputs, Some(index))
            });
            let expected = self.in_user_scope(expect, expected);
            let judgement = match &relation {
                Some(relation) => {
                    let expected = respan(&quote!(&__mt_expected), blaming(expect));
                    quote!(__mt_case.relate_expected(&#relation, &#actual, #expected))
                }
                None => self.ask_user(quote!((__mt_expected, #actual)), inputs, Some(index)),
            };
            let (call, debug) = (index + 1, self.debug(&quote!(__mt_expected)));
            judgements.push(quote! {
                {
                    __mt_case.enter(#private::Step::Expect);
                    let __mt_expected = #expected;
                    if __mt_case.tracing { __mt_case.note_expected(#call, #debug); }
                    #judgement
                }
            });
        }
        let judgement = match judgements.as_slice() {
            [only] => only.clone(),
            _ => quote!(#private::Judgement::of_all([#(#judgements),*])),
        };
        quote! {
            #preparation
            let __mt_judgement = #judgement;
            __mt_case.conclude(__mt_judgement);
        }
    }

    /// The statements that build a library relation in each case, if any, and its variable.
    fn library_relation(&mut self) -> Option<(TokenStream, Ident)> {
        let (library, private) = (self.library, self.private());
        let (built, is_drawn) = match &self.keys.relation {
            Some(Code::Value(value)) => {
                let library = library.at(blaming(value));
                let typed = quote_spanned!(blaming(value)=> let __mt_relation: #library::Relation<_> = #value; __mt_relation);
                (self.in_library_scope(value, typed), self.depends_on_draws(value))
            }
            Some(_) => return None,
            None => {
                let guilty = self
                    .keys
                    .observe
                    .as_ref()
                    .map_or_else(|| self.call.output.clone(), Code::to_token_stream);
                let private = self.private_at(&guilty);
                (quote_spanned!(blaming(&guilty)=> #private::default_relation()), false)
            }
        };
        // The type of an output that borrows from the case cannot be named outside it.
        if !is_drawn && !self.call.lends() {
            return Some((TokenStream::new(), self.hoist("relation", built)));
        }
        let variable = self.variable("relation");
        Some((quote!(__mt_case.enter(#private::Step::Prepare); let #variable = #built;), variable))
    }

    /// The judgement of the user's own relation on a tuple of outputs.
    fn ask_user(&self, outputs: TokenStream, inputs: &[Ident], only: Option<usize>) -> TokenStream {
        let Some(relation) = &self.keys.relation else { return TokenStream::new() };
        let (private, span) = (self.private(), blaming(relation));
        let answer = self.apply(relation, Plain::Tuple(outputs), &|_, parameter| {
            self.inputs(parameter, inputs, only)
        });
        let at_relation = self.private_at(relation);
        self.in_user_scope(
            relation,
            quote_spanned! {span=>
                __mt_case.enter(#private::Step::Relation);
                let __mt_answer = #answer;
                #at_relation::Answer::of(&__mt_answer).judge(__mt_answer)
            },
        )
    }

    /// The value of `#[inputs]`: the source and every follow-up, or `only` the one that a closure
    /// is about, unless its pattern asks for all.
    fn inputs(
        &self,
        parameter: &Parameter,
        follow_ups: &[Ident],
        only: Option<usize>,
    ) -> TokenStream {
        let follow_ups = match only.filter(|_| parameter.tuple_len() != Some(follow_ups.len() + 1))
        {
            Some(index) => &follow_ups[index..=index],
            None => follow_ups,
        };
        let source = self.copy_input(&source());
        let copies = follow_ups.iter().map(|input| self.copy_input(input));
        quote!((#source, #(#copies),*))
    }
}
