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
use super::input::Input;
use super::invoke::{Callee, Invocation, follow_up, source_output};
use super::writer::{Plain, Setup, Writer, tuple_or_only};

/// The statements for the follow-ups, in the places where they go.
#[derive(Default)]
pub struct FollowUps {
    /// What the derivation binds.
    pub variables: Vec<Ident>,
    pub types: Vec<TokenStream>,
    /// Declares what makes the follow-ups anew.
    pub makers: TokenStream,
    pub derivation: TokenStream,
    pub calls: TokenStream,
    /// Binds `__mt_judgement`.
    pub judgement: TokenStream,
}

/// The code of a transform, and what it works on.
struct Derivation<'a> {
    code: &'a Code,
    sources: &'a [Input],
    /// An expression of `__mt_own`, which is a copy of the sources, and its type.
    value: TokenStream,
    ty: TokenStream,
    /// Whether it runs after the call on the source, whose output it may borrow.
    waits: bool,
}

impl Writer<'_> {
    /// `transform`: as many follow-ups as are written.
    pub fn fixed(&self, setup: &mut Setup, sources: &[Input], waits: bool) -> FollowUps {
        let (ty, mut all) = (self.input_type(), FollowUps::default());
        let (mut inputs, mut outputs) = (sources.to_vec(), Vec::new());
        for (index, code) in (1usize..).zip(self.keys.derivations()) {
            let value = match code {
                Code::Value(value) => self.library_transform(setup, value),
                _ => self.own_transform(code, self.plain(quote!(__mt_own)), &ty),
            };
            let derivation = Derivation { code, sources, value, ty: ty.clone(), waits };
            let (input, output) =
                (self.derive(&mut all, derivation), format_ident!("__mt_output_{index}"));
            all.derivation.extend(self.follow(&index, &input, sources, Some(code)));
            all.calls.extend(self.invoke(Invocation {
                index: index.to_token_stream(),
                name: index,
                callee: Callee::FollowUp,
                input: input.clone(),
                output: output.clone(),
                needed_later: self.keeps_inputs(),
                may_be_aliased: sources[0].remade.is_some(),
            }));
            inputs.push(input);
            outputs.push(output);
        }
        all.judgement = self.judge_fixed(setup, &inputs, &outputs);
        if self.is_link {
            let next = self.copy_input(&inputs[1]);
            all.judgement.extend(quote!(*__mt_next = ::core::option::Option::Some(#next);));
        }
        all
    }

    /// `transforms`: as many as the source makes for.
    pub fn varying(
        &self,
        setup: &mut Setup,
        code: &Code,
        sources: &[Input],
        waits: bool,
    ) -> FollowUps {
        let (private, ty, mut all) = (self.private(), self.input_type(), FollowUps::default());
        let (at_code, derived) = (
            self.private_at(code),
            self.own_transform(code, self.plain(quote!(__mt_own)), &quote!(_)),
        );
        let value = quote_spanned!(blaming(code)=> #at_code::follow_ups::<#ty>(#derived));
        let list = self.derive(
            &mut all,
            Derivation { code, sources, value, ty: quote!(#private::Vec<#ty>), waits },
        );

        let (index, output) = (quote!(__mt_index + 1), format_ident!("__mt_one"));
        let remade = list.remade.as_ref().map(|list| quote!(#list.swap_remove(__mt_index)));
        let input = Input { place: quote!(#list[__mt_index]), remade };
        let (each, follow) =
            (quote!(for __mt_index in 0..#list.len()), self.follow(&index, &input, sources, None));
        all.derivation.extend(quote!(#each { #follow }));
        let call = self.invoke(Invocation {
            index,
            name: 1,
            callee: Callee::FollowUp,
            input: input.clone(),
            output: output.clone(),
            needed_later: true,
            may_be_aliased: sources[0].remade.is_some(),
        });
        all.calls = quote! {
            let mut __mt_outputs = #private::Vec::new();
            #each { #call __mt_outputs.push(#output); }
        };
        FollowUps {
            judgement: self.judge_varying(setup, &[sources[0].clone(), input], &list),
            ..all
        }
    }

    /// `combine`: one follow-up, made of two sources.
    pub fn combined(
        &self,
        setup: &mut Setup,
        code: &Code,
        sources: &[Input],
        waits: bool,
    ) -> FollowUps {
        let (ty, mut all) = (self.input_type(), FollowUps::default());
        let value = self.own_transform(code, Plain::Tuple(quote!(__mt_own)), &ty);
        let input = self.derive(&mut all, Derivation { code, sources, value, ty, waits });
        all.derivation.extend(self.follow(&2usize, &input, sources, None));

        let outputs = [format_ident!("__mt_output_1"), format_ident!("__mt_output_2")];
        for (index, callee, input) in
            [(1, Callee::Source, &sources[1]), (2, Callee::FollowUp, &input)]
        {
            all.calls.extend(self.invoke(Invocation {
                index: quote!(#index),
                name: index,
                callee,
                input: input.clone(),
                output: outputs[index - 1].clone(),
                needed_later: self.keeps_inputs(),
                may_be_aliased: sources[0].remade.is_some(),
            }));
        }
        let (inputs, outputs) = (
            [sources[0].clone(), sources[1].clone(), input],
            [&source_output(), &outputs[0], &outputs[1]],
        );
        FollowUps { judgement: self.judge_combined(setup, &inputs, outputs), ..all }
    }

    /// Adds a variable to `all`, and the statement that gives it its value.
    fn derive(
        &self,
        all: &mut FollowUps,
        Derivation { code, sources, value, ty, waits }: Derivation<'_>,
    ) -> Input {
        let (private, number) = (self.private(), all.variables.len() + 1);
        let (variable, mut copies, mut types) = (follow_up(number), Vec::new(), Vec::new());
        for source in sources {
            copies.push(self.copy_input(source));
            types.push(self.input_type());
        }
        let (own, own_type, mut input) =
            (tuple_or_only(&copies), tuple_or_only(&types), Input::at(&variable));
        let is_copied =
            self.keeps_inputs() || self.keys.repeat.is_some() || self.keys.transforms.is_some();
        // A closure would keep the output or the fixture borrowed.
        if is_copied && sources[0].remade.is_some() && !waits && !self.mentions_a_fixture(code) {
            let (make, mark) =
                (format_ident!("__mt_derive_{number}"), format_ident!("__mt_mark_{number}"));
            all.makers.extend(quote! {
                let mut #mark = 0;
                let #make = |__mt_case: &mut #private::Case<'_>, __mt_own| {
                    let __mt_own: #own_type = __mt_own;
                    let __mt_made: #ty = #value;
                    __mt_made
                };
            });
            all.derivation.extend(quote! {
                #mark = __mt_case.mark();
                let #variable: #ty = { let __mt_own = #own; #make(__mt_case, __mt_own) };
            });
            let mut remade = Vec::new();
            for source in sources {
                remade.push(source.remade.to_token_stream());
            }
            let remade = tuple_or_only(&remade);
            input.remade =
                Some(quote!(__mt_case.remake(#mark, |__mt_replica| #make(__mt_replica, #remade))));
        } else {
            all.derivation.extend(quote!(let #variable: #ty = { let __mt_own = #own; #value };));
        }
        all.variables.push(variable);
        all.types.push(ty);
        input
    }

    /// Compares a follow-up with the sources, and shows it. Through another function, even an
    /// unchanged one checks something.
    fn follow(
        &self,
        index: &dyn ToTokens,
        input: &dyn ToTokens,
        sources: &[Input],
        transform: Option<&Code>,
    ) -> TokenStream {
        let (private, mut statements) = (self.private(), self.show_input(index, input));
        if self.keys.follow_up.is_some() {
            return quote!(#statements __mt_case.compare(#private::Equality::Different, &(), &()););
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
        let (values, closure) = self.rewrite(closure, values, &self.marked_output(), Some(rng));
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
