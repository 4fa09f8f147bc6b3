//! Derives the follow-ups and calls the function on them, in each form of relation.

use mt_syntax::code::{Code, Marker};
use mt_syntax::expr::{ClosureParts, Expr, Shape};
use mt_syntax::pattern::Parameter;
use mt_syntax::signature::parts;
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::facts;
use super::invoke::{Callee, Invocation, follow_up, source, source_output};
use super::setup::Sourcing;
use super::writer::{Plain, Setup, Writer, rewrite};

/// The statements for the follow-ups, in the three places where they go.
pub struct FollowUps {
    /// What the derivation binds.
    pub variables: Vec<Ident>,
    pub types: Vec<TokenStream>,
    pub derivation: TokenStream,
    pub calls: TokenStream,
    /// Binds `__mt_judgement`.
    pub judgement: TokenStream,
}

impl Writer<'_> {
    /// `transform`: as many follow-ups as are written.
    pub fn fixed(&self, setup: &mut Setup, keeps_inputs: bool, sourcing: &Sourcing) -> FollowUps {
        let (ty, own) = (self.input_type(), self.own_source(sourcing));
        let (mut derivation, mut calls) = (TokenStream::new(), TokenStream::new());
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (index, transform) in (1usize..).zip(self.keys.derivations()) {
            let (input, output) = (follow_up(index), format_ident!("__mt_output_{index}"));
            let value = match transform {
                Code::Value(value) => self.library_transform(setup, value),
                _ => self.own_transform(transform, self.plain(quote!(__mt_own)), &ty),
            };
            let follow = self.follow(&index, &input, &[source()], Some(transform));
            derivation.extend(quote!(let #input: #ty = { let __mt_own = #own; #value }; #follow));
            calls.extend(self.invoke(Invocation {
                index: index.to_token_stream(),
                name: index,
                callee: Callee::FollowUp,
                input: input.to_token_stream(),
                output: output.clone(),
                needed_later: keeps_inputs,
                may_be_aliased: sourcing.remakes,
            }));
            inputs.push(input);
            outputs.push(output);
        }
        let mut judgement = self.judge_fixed(setup, &inputs, &outputs);
        if self.is_link {
            let next = self.copy_input(&inputs[0]);
            judgement.extend(quote!(*__mt_next = ::core::option::Option::Some(#next);));
        }
        FollowUps { types: vec![ty; inputs.len()], variables: inputs, derivation, calls, judgement }
    }

    /// `transforms`: as many as the source makes for.
    pub fn varying(&self, setup: &mut Setup, code: &Code, sourcing: &Sourcing) -> FollowUps {
        let (private, ty, own) = (self.private(), self.input_type(), self.own_source(sourcing));
        let (index, input) = (quote!(__mt_index + 1), quote!((*__mt_follow_up)));
        let each = quote!(for (__mt_index, __mt_follow_up) in ::core::iter::Iterator::enumerate(__mt_follow_ups.iter()));

        let derived = self.own_transform(code, self.plain(quote!(__mt_own)), &quote!(_));
        let (at_code, follow) =
            (self.private_at(code), self.follow(&index, &input, &[source()], None));
        let derivation = quote_spanned! {blaming(code)=>
            let __mt_own = #own;
            let __mt_follow_ups = #at_code::follow_ups::<#ty>(#derived);
            #each { #follow }
        };
        let output = format_ident!("__mt_one");
        let call = self.invoke(Invocation {
            index,
            name: 1,
            callee: Callee::FollowUp,
            input,
            output: output.clone(),
            needed_later: true,
            may_be_aliased: sourcing.remakes,
        });
        FollowUps {
            variables: vec![format_ident!("__mt_follow_ups")],
            types: vec![quote!(#private::Vec<#ty>)],
            derivation,
            calls: quote! {
                let mut __mt_outputs = #private::Vec::new();
                #each { #call __mt_outputs.push(#output); }
            },
            judgement: self.judge_varying(setup),
        }
    }

    /// `combine`: one follow-up, made of two sources.
    pub fn combined(
        &self,
        setup: &mut Setup,
        code: &Code,
        second: &Ident,
        sourcing: &Sourcing,
    ) -> FollowUps {
        let (ty, input) = (self.input_type(), follow_up(1));
        let (copy, other_copy) = (self.copy_input(&source()), self.copy_input(second));
        let Sourcing { first, second: other, .. } = sourcing;
        let own =
            copied_or_remade(sourcing, quote!((#copy, #other_copy)), quote!((#first, #other)));
        let value = self.own_transform(code, Plain::Tuple(quote!(__mt_own)), &ty);
        let follow = self.follow(&2usize, &input, &[source(), second.clone()], None);

        let outputs = [format_ident!("__mt_output_1"), format_ident!("__mt_output_2")];
        let mut calls = TokenStream::new();
        for (index, callee, input) in [(1, Callee::Source, second), (2, Callee::FollowUp, &input)] {
            calls.extend(self.invoke(Invocation {
                index: quote!(#index),
                name: index,
                callee,
                input: input.to_token_stream(),
                output: outputs[index - 1].clone(),
                needed_later: true,
                may_be_aliased: sourcing.remakes,
            }));
        }
        let outputs = [&source_output(), &outputs[0], &outputs[1]];
        FollowUps {
            derivation: quote!(let #input: #ty = { let __mt_own = #own; #value }; #follow),
            calls,
            judgement: self.judge_combined(setup, &[second.clone(), input.clone()], outputs),
            variables: vec![input],
            types: vec![ty],
        }
    }

    /// The source, for a transform to consume.
    fn own_source(&self, sourcing: &Sourcing) -> TokenStream {
        copied_or_remade(sourcing, self.copy_input(&source()), sourcing.first.clone())
    }

    /// Compares a follow-up with the sources, and shows it. Through another function, even an
    /// unchanged one checks something.
    fn follow(
        &self,
        index: &dyn ToTokens,
        input: &dyn ToTokens,
        sources: &[Ident],
        transform: Option<&Code>,
    ) -> TokenStream {
        let (private, mut statements) = (self.private(), self.show_input(index, input));
        if self.keys.follow_up.is_some() {
            return quote!(#statements __mt_case.compare(#private::Likeness::Different, &(), &()););
        }
        let fields = self.fields(input);
        for source in sources {
            for (position, of_source) in self.fields(source).iter().enumerate() {
                if !transform.is_some_and(|code| facts::passes_on(code, position, fields.len())) {
                    let pair = self.pair(&fields[position], of_source);
                    statements.extend(quote!(__mt_case.compare(#pair);));
                }
            }
        }
        statements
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

    fn library_transform(&self, setup: &mut Setup, value: &Expr) -> TokenStream {
        let built = self.in_library_scope(value, self.pinned(value, &self.input_type()));
        if self.depends_on_draws(value) {
            let enter = self.enter(quote!(Transform));
            return quote!({ #enter __mt_case.transform(&#built, __mt_own) });
        }
        let built = setup.hoist("transform", built);
        quote!(__mt_case.transform(&#built, __mt_own))
    }

    /// A library transform with the root of its chain pinned to `ty`, so that the rest is inferred.
    fn pinned(&self, transform: &Expr, ty: &TokenStream) -> TokenStream {
        let (span, library) = (blaming(transform), self.library.at(blaming(transform)));
        let value = match transform.shape() {
            Shape::MethodCall { receiver, name, arguments, .. } if name == "then" => {
                let first = self.pinned(&receiver, ty);
                let next = arguments.iter().map(|next| self.pinned(next, ty));
                return quote_spanned!(span=> #first.#name(#(#next),*));
            }
            Shape::Tuple(transforms) => {
                let types = parts(&self.call.arguments());
                let is_whole = ty.to_string() == self.input_type().to_string()
                    && types.len() == transforms.len();
                let mut parts = Vec::new();
                for (index, part) in transforms.iter().enumerate() {
                    let ty = if is_whole { types[index].to_token_stream() } else { quote!(_) };
                    parts.push(self.pinned(part, &ty));
                }
                quote_spanned!(span=> ::core::convert::From::from((#(#parts,)*)))
            }
            Shape::Closure(closure) if closure.parameters.len() == 1 => {
                let (private, closure) = (self.private_at(transform), transform.bare());
                quote_spanned!(span=> #library::Transform::new(move |__mt_part: #ty, _| #private::call(__mt_part, #closure)))
            }
            _ => self.with_typed_actions(transform, ty).unwrap_or_else(|| transform.bare()).0,
        };
        quote_spanned!(span=> ({ let __mt_transform: #library::Transform<#ty> = #value; __mt_transform }))
    }

    /// Gives their type to the closure parameters that stand for actions of the list `ty`. The
    /// compiler checks a closure before it knows what the call around it returns.
    fn with_typed_actions(&self, transform: &Expr, ty: &TokenStream) -> Option<Expr> {
        let Shape::Call { function, name, mut arguments } = transform.shape() else { return None };
        let actions = match name.to_string().as_str() {
            "swap_commuting" => 2,
            "do_and_undo" | "split_action" => 1,
            _ => return None,
        };
        let Shape::Closure(closure) = arguments.pop()?.shape() else { return None };
        let ClosureParts { keywords, parameters, output, body, .. } = closure;
        let (private, mut typed) = (self.private(), Vec::new());
        for (index, parameter) in parameters.iter().enumerate() {
            let is_action = index < actions && parameter.ty.is_none();
            let annotation = is_action.then(|| quote!(: &#private::ItemOf<#ty>));
            typed.push(quote!(#parameter #annotation));
        }
        arguments.push(Expr(quote!(#keywords |#(#typed),*| #output #body)));
        Some(transform.with_call(function, &arguments))
    }
}

fn copied_or_remade(sourcing: &Sourcing, copy: TokenStream, remade: TokenStream) -> TokenStream {
    if !sourcing.remakes {
        return copy;
    }
    quote!(if __mt_case.remakes() { __mt_case.remake(|__mt_case| #remade) } else { #copy })
}
