//! Derives the follow-ups and calls the function on them, in each form of relation.

use mt_syntax::code::{Code, Marker, Parameter};
use mt_syntax::signature::parts;
use mt_syntax::tokens::{bare_expr, blaming, callee};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, Ident, Pat, parse_quote};

use super::case::{FollowUps, source, source_output};
use super::invoke::{Callee, Invocation};
use super::writer::{Plain, Writer, rewrite};

impl Writer<'_> {
    /// `transform`: as many follow-ups as are written.
    pub fn fixed(&mut self, keeps_inputs: bool, is_link: bool) -> FollowUps {
        let (ty, keys) = (self.input_type(), self.keys);
        let (mut derivation, mut calls) = (TokenStream::new(), TokenStream::new());
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (index, transform) in (1usize..).zip(keys.derivations()) {
            let (input, output) = (self.variable("follow_up"), self.variable("output"));
            let value = match transform {
                Code::Value(value) => self.library_transform(value),
                _ => self.own_transform(transform, self.values_of(&source()), &ty),
            };
            let follow = self.follow(&index, &input, &[source()]);
            derivation.extend(quote!(let #input: #ty = #value; #follow));
            calls.extend(self.invoke(Invocation {
                index: index.to_token_stream(),
                callee: Callee::FollowUp,
                input: input.to_token_stream(),
                output: output.clone(),
                needed_later: keeps_inputs,
            }));
            inputs.push(input);
            outputs.push(output);
        }
        let mut verdict = self.judge_fixed(&inputs, &outputs);
        if is_link {
            let next = self.copy_input(&inputs[0]);
            verdict.extend(quote!(__mt_next = ::core::option::Option::Some(#next);));
        }
        FollowUps { derivation, calls, verdict }
    }

    /// `transforms`: as many as the source makes for.
    pub fn varying(&mut self, code: &Code) -> FollowUps {
        let (private, ty) = (self.private(), self.input_type());
        let (index, input) = (quote!(__mt_index + 1), quote!((*__mt_follow_up)));
        let each = quote!(for (__mt_index, __mt_follow_up) in ::core::iter::Iterator::enumerate(__mt_follow_ups.iter()));

        let derived = self.own_transform(code, self.values_of(&source()), &quote!(_));
        let (at_code, follow) = (self.private_at(code), self.follow(&index, &input, &[source()]));
        let derivation = quote_spanned! {blaming(code)=>
            let __mt_follow_ups = #at_code::follow_ups::<#ty>(#derived);
            #each { #follow }
        };
        let output = format_ident!("__mt_one");
        let call = self.invoke(Invocation {
            index,
            callee: Callee::FollowUp,
            input,
            output: output.clone(),
            needed_later: true,
        });
        let calls = quote! {
            let mut __mt_outputs = #private::Vec::new();
            #each { #call __mt_outputs.push(#output); }
        };
        FollowUps { derivation, calls, verdict: self.judge_varying() }
    }

    /// `combine`: one follow-up, made of two sources.
    pub fn combined(&mut self, code: &Code, second: &Ident) -> FollowUps {
        let ty = self.input_type();
        let (input, outputs) =
            (self.variable("follow_up"), [self.variable("output"), self.variable("output")]);
        let copies = [self.copy_input(&source()), self.copy_input(second)];
        let value = self.own_transform(code, Plain::Tuple(quote!((#(#copies),*))), &ty);
        let follow = self.follow(&2usize, &input, &[source(), second.clone()]);

        let invocations = [(1usize, Callee::Source, second), (2, Callee::FollowUp, &input)]
            .into_iter()
            .zip(outputs.clone());
        let calls = invocations.map(|((index, callee, input), output)| {
            self.invoke(Invocation {
                index: index.to_token_stream(),
                callee,
                input: input.to_token_stream(),
                output,
                needed_later: true,
            })
        });
        FollowUps {
            derivation: quote!(let #input: #ty = #value; #follow),
            calls: calls.collect(),
            verdict: self.judge_combined(
                &[second.clone(), input],
                [&source_output(), &outputs[0], &outputs[1]],
            ),
        }
    }

    /// Counts and notes a follow-up. Through another function, even an unchanged one checks something.
    fn follow(
        &self,
        index: &impl ToTokens,
        input: &impl ToTokens,
        sources: &[Ident],
    ) -> TokenStream {
        let (private, note) = (self.private(), self.note_input(index, input));
        let differs = match self.keys.follow_up {
            Some(_) => quote!(true),
            None => quote!(#(#private::Probe(&#input).differs_from(&#sources))||*),
        };
        quote!(__mt_case.follow(#differs); #note)
    }

    /// The call of a closure or function that returns `ty`.
    fn own_transform(&self, code: &Code, values: Plain, ty: &TokenStream) -> TokenStream {
        let Code::Closure(closure) = code else {
            let (private, applied) = (self.private(), self.apply(code, values, &|_, _| quote!()));
            return quote!({ __mt_case.enter(#private::Step::Transform); #applied });
        };
        let rng =
            code.marked(Marker::Rng).map_or(quote!(_), |Parameter { pattern, ty, .. }| {
                let ty = ty.iter();
                quote!(#pattern #(: #ty)*)
            });
        let (values, closure) = rewrite(closure, values, &self.marked_output(), Some(rng));
        self.in_user_scope(
            code,
            quote_spanned!(blaming(code)=> __mt_case.derive::<_, #ty>(#values, #closure)),
        )
    }

    fn library_transform(&mut self, value: &Expr) -> TokenStream {
        let (private, copy) = (self.private(), self.copy_input(&source()));
        let built = self.in_library_scope(value, self.pinned(value, &self.input_type()));
        if self.depends_on_draws(value) {
            return quote!({ __mt_case.enter(#private::Step::Transform); __mt_case.transform(&#built, #copy) });
        }
        let built = self.hoist("transform", built);
        quote!(__mt_case.transform(&#built, #copy))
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
                let types = parts(&self.call.arguments());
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
            other => self.with_typed_actions(other, ty).into_token_stream(),
        };
        quote_spanned!(span=> ({ let __mt_transform: #library::Transform<#ty> = #value; __mt_transform }))
    }

    /// Gives their type to the closure parameters that stand for actions of the list `ty`. The
    /// compiler checks a closure before it knows what the call around it returns.
    fn with_typed_actions(&self, transform: &Expr, ty: &TokenStream) -> Expr {
        let actions = match callee(transform).map(Ident::to_string).as_deref() {
            Some("swap_commuting") => 2,
            Some("do_and_undo" | "split_action") => 1,
            _ => 0,
        };
        let (mut transform, private) = (transform.clone(), self.private());
        if let Expr::Call(call) = &mut transform
            && let Some(Expr::Closure(closure)) = call.args.last_mut()
        {
            let parameters = closure.inputs.iter_mut().take(actions);
            for parameter in parameters.filter(|parameter| !matches!(parameter, Pat::Type(_))) {
                *parameter = Pat::Type(parse_quote!(#parameter: &#private::ItemOf<#ty>));
            }
        }
        transform
    }
}
