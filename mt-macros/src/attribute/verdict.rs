//! Judges the outputs of a case, in each form of relation.

use mt_syntax::code::Code;
use mt_syntax::pattern::Parameter;
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::facts;
use super::input::Input;
use super::invoke::{follow_up, source, source_output, state};
use super::writer::{Plain, Setup, Writer, respan};

/// Makes the value of `#[inputs]` for the parameter that asks for it.
type Inputs<'a> = &'a dyn Fn(&Parameter) -> TokenStream;

/// A library relation, and the statements that build it if that happens in each case.
struct Built {
    preparation: TokenStream,
    relation: Option<Ident>,
}

impl Writer<'_> {
    /// The end of a case, whose `statements` make the calls and bind `__mt_judgement`.
    pub fn ending(&self, statements: TokenStream) -> TokenStream {
        let private = self.private();
        if !self.watches_state() {
            return quote!(#statements #private::Ending::Judged(__mt_judgement));
        }
        let (mut states, mut seen) = (Vec::new(), TokenStream::new());
        for (index, argument) in self.call.mutated().into_iter().enumerate() {
            let own = [state(0, argument), state(1, argument)];
            let after = self.pair(&own[0], &own[1]);
            seen.extend(quote! {
                __mt_case.vacuity_signs().see_states(__mt_before[#index], #private::look_alike(#after));
            });
            states.extend(own);
        }
        // An output may borrow its state, which can be read only once that is gone.
        quote! {
            #(let mut #states;)*
            let (__mt_judgement, __mt_before) = { #statements (__mt_judgement, __mt_before) };
            if let ::core::option::Option::Some(__mt_before) = __mt_before { #seen }
            #private::Ending::Judged(__mt_judgement)
        }
    }

    /// A statement for [`ending`](Self::ending), which must come before the call on the follow-up.
    pub fn states_before(&self) -> Option<TokenStream> {
        let (private, mut before) = (self.private(), Vec::new());
        let (of_source, of_follow_up) = (self.fields(&source()), self.fields(&follow_up(1)));
        for argument in self.call.mutated() {
            before.push(self.pair(&of_source[argument], &of_follow_up[argument]));
        }
        self.watches_state().then(|| quote! {
            let __mt_before = __mt_case.vacuity_signs().wants_states().then(|| [#(#private::look_alike(#before)),*]);
        })
    }

    /// `inputs` are the source and the follow-ups, and `outputs` those of the follow-ups.
    pub fn judge_fixed(
        &self,
        setup: &mut Setup,
        inputs: &[Input],
        outputs: &[Ident],
    ) -> TokenStream {
        let (built, output) = (self.library_relation(setup), source_output());
        let Some(expect) = &self.keys.expect else {
            let all = quote!((#output, #(#outputs),*));
            return self
                .judge_together(&built, quote!([#(#outputs),*]), all, &|_| self.inputs(inputs));
        };
        let mut judgements = Vec::new();
        for (index, transform) in self.keys.derivations().enumerate() {
            let expect = &expect.items[index.min(expect.items.len() - 1)];
            let from = if index + 1 == outputs.len() {
                output.to_token_stream()
            } else {
                self.copy(&output, expect)
            };
            // A closure about one follow-up gets that one, unless its pattern asks for all.
            let pair = [inputs[0].clone(), inputs[index + 1].clone()];
            let own = |parameter: &Parameter| {
                self.inputs(if parameter.tuple_len() == Some(inputs.len()) {
                    inputs
                } else {
                    &pair
                })
            };
            let expected = self
                .reordered(expect, &from, transform, &pair)
                .unwrap_or_else(|| self.expected(expect, Plain::One(from), &own));
            judgements.push(self.judge_expected(
                &built,
                (expect, expected),
                &(index + 1),
                &outputs[index],
                &own,
            ));
        }
        let (private, preparation) = (self.private(), &built.preparation);
        let judgement = match judgements.as_slice() {
            [only] => only.clone(),
            several => quote!(#private::Judgement::of_all([#(#several),*])),
        };
        conclusion(preparation, judgement)
    }

    /// For the vector `__mt_outputs`. `pair` is the source, and the follow-up of `list` at `__mt_index`.
    pub fn judge_varying(&self, setup: &mut Setup, pair: &[Input], list: &Input) -> TokenStream {
        let (built, private, output) =
            (self.library_relation(setup), self.private(), source_output());
        let (Some(expect), Some(transform)) =
            (self.keys.expectations().next(), &self.keys.transforms)
        else {
            let inputs = |parameter: &Parameter| {
                let source = self.copy_input(&pair[0]);
                let follow_ups = match &list.remade {
                    Some(remade) => self.cloned_or(list, remade),
                    None => self.copy(list, &parameter.pattern),
                };
                quote!((#source, #follow_ups))
            };
            return self.judge_together(
                &built,
                quote!(__mt_outputs),
                quote!((#output, __mt_outputs)),
                &inputs,
            );
        };
        let (from, inputs) = (self.copy(&output, expect), |_: &Parameter| self.inputs(pair));
        let expected = self
            .reordered(expect, &from, transform, pair)
            .unwrap_or_else(|| self.expected(expect, Plain::One(from), &inputs));
        let judgement = self.judge_expected(
            &built,
            (expect, expected),
            &quote!(__mt_index + 1),
            &quote!(__mt_actual),
            &inputs,
        );
        conclusion(
            &built.preparation,
            quote!(#private::judge_each(__mt_outputs, |__mt_index, __mt_actual| #judgement)),
        )
    }

    /// `inputs` are the two sources and the follow-up.
    pub fn judge_combined(
        &self,
        setup: &mut Setup,
        inputs: &[Input],
        [first, second, combined]: [&Ident; 3],
    ) -> TokenStream {
        let built = self.library_relation(setup);
        let inputs = |_: &Parameter| self.inputs(inputs);
        let judgement = match (self.keys.expectations().next(), &built.relation) {
            (Some(expect), _) => {
                let expected =
                    self.expected(expect, Plain::Tuple(quote!((#first, #second))), &inputs);
                self.judge_expected(&built, (expect, expected), &2usize, combined, &inputs)
            }
            (None, Some(relation)) => {
                self.relate(quote!(relate_combined(&#relation, &[#first, #second], &#combined)))
            }
            (None, None) => self.ask_user(quote!((#first, #second, #combined)), &inputs),
        };
        conclusion(&built.preparation, judgement)
    }

    /// Holds what an inverse has `restored` against the source.
    pub fn judge_restored(
        &self,
        setup: &mut Setup,
        source: &Input,
        restored: &TokenStream,
    ) -> TokenStream {
        let (built, inputs) =
            (self.library_relation(setup), |_: &Parameter| self.copy_input(source));
        if let Some(expect) = self.keys.expectations().next() {
            let expected = self.expected(expect, self.values_of(source), &inputs);
            let judgement =
                self.judge_expected(&built, (expect, expected), &1usize, restored, &inputs);
            return conclusion(&built.preparation, judgement);
        }
        let judgement = match &built.relation {
            Some(relation) => {
                self.relate(quote!(relate_expected(&#relation, &#restored, &#source)))
            }
            None => {
                let source = self.copy_input(source);
                self.ask_user(quote!((#source, #restored)), &inputs)
            }
        };
        let show = self.show(quote!(Expected(1)), &[self.debug(source)]);
        conclusion(&built.preparation, quote!({ #show #judgement }))
    }

    fn expected(&self, expect: &Code, from: Plain, inputs: Inputs<'_>) -> TokenStream {
        self.in_user_scope(expect, self.apply(expect, from, &|_, parameter| inputs(parameter)))
    }

    /// What `reordered()` makes of `from`, if that is the expectation. `pair` is the source and the follow-up.
    fn reordered(
        &self,
        expect: &Code,
        from: &TokenStream,
        transform: &Code,
        pair: &[Input],
    ) -> Option<TokenStream> {
        let (Code::Value(value), arguments) = (expect, self.call.arguments()) else { return None };
        let mut changed =
            (0..arguments.len()).filter(|&at| !facts::passes_on(transform, at, arguments.len()));
        let only = changed.next().filter(|_| changed.next().is_none());
        let queries = |input| {
            only.map_or_else(
                || self.copy_input(input),
                |at| self.copy_argument(input, at, arguments[at]),
            )
        };
        let (source, follow_up) = (queries(&pair[0]), queries(&pair[1]));
        Some(self.in_library_scope(
            value,
            quote_spanned!(blaming(value)=> #value.__expect(#from, #source, #follow_up)),
        ))
    }

    /// Without `expect`. A library relation gets the slice `follow_ups`, and a closure `all`.
    fn judge_together(
        &self,
        built: &Built,
        follow_ups: TokenStream,
        all: TokenStream,
        inputs: Inputs<'_>,
    ) -> TokenStream {
        let Built { preparation, relation: Some(relation) } = built else {
            return conclusion(&built.preparation, self.ask_user(all, inputs));
        };
        let output = source_output();
        let judgement = self.relate(quote!(relate(&#relation, &#output, &__mt_outputs)));
        let (private, first) = (self.private(), self.debug(&output));
        let other = self.debug(&quote!(__mt_outputs[__mt_index]));
        quote! {
            let __mt_outputs = #follow_ups;
            #preparation
            let __mt_judgement = #judgement;
            if __mt_case.is_new_violation(&__mt_judgement) {
                __mt_case.show(#private::Slot::Output(0), &[#first]);
                for __mt_index in 0..__mt_outputs.len() {
                    __mt_case.show(#private::Slot::Output(__mt_index + 1), &[#other]);
                }
            }
        }
    }

    /// The judgement of one `actual` output against the value that `expect` makes.
    fn judge_expected(
        &self,
        built: &Built,
        (expect, expected): (&Code, TokenStream),
        call: &dyn ToTokens,
        actual: &dyn ToTokens,
        inputs: Inputs<'_>,
    ) -> TokenStream {
        let judgement = match &built.relation {
            Some(relation) => {
                let expected = respan(&quote!(&__mt_expected), blaming(expect));
                self.relate(quote!(relate_expected(&#relation, &#actual, #expected)))
            }
            None => self.ask_user(quote!((__mt_expected, #actual)), inputs),
        };
        let enter = self.enter(quote!(Expect));
        let show = self.show(quote!(Expected(#call)), &[self.debug(&quote!(__mt_expected))]);
        quote!({ #enter let __mt_expected = #expected; #show #judgement })
    }

    /// The judgement of a library relation, through one of the functions that ask it.
    fn relate(&self, call: TokenStream) -> TokenStream {
        let (private, enter) = (self.private(), self.enter(quote!(Relation)));
        quote!({ #enter #private::#call })
    }

    fn library_relation(&self, setup: &mut Setup) -> Built {
        let (library, private) = (self.library, self.private());
        let (built, is_drawn) = match &self.keys.relation {
            Some(Code::Value(value)) => {
                let library = library.at(blaming(value));
                let typed = quote_spanned!(blaming(value)=> let __mt_relation: #library::Relation<_> = #value; __mt_relation);
                (self.in_library_scope(value, typed), self.depends_on_draws(value))
            }
            Some(_) => return Built { preparation: TokenStream::new(), relation: None },
            None => {
                let guilty = self.keys.inverse.as_ref().or(self.keys.observe.as_ref());
                let guilty = guilty.map_or_else(|| self.call.output.clone(), Code::to_token_stream);
                let private = self.private_at(&guilty);
                (quote_spanned!(blaming(&guilty)=> #private::default_relation()), false)
            }
        };
        // The type of an output that borrows from the case cannot be named outside it.
        if !is_drawn && !self.call.lends() && !matches!(self.keys.inverse, Some(Code::Path(_))) {
            return Built {
                preparation: TokenStream::new(),
                relation: Some(setup.hoist("relation", built)),
            };
        }
        let variable = format_ident!("__mt_built");
        Built {
            preparation: quote!(__mt_case.enter(#private::Step::Prepare); let #variable = #built;),
            relation: Some(variable),
        }
    }

    /// The judgement of the user's own relation on a tuple of outputs.
    fn ask_user(&self, outputs: TokenStream, inputs: Inputs<'_>) -> TokenStream {
        let Some(relation) = &self.keys.relation else { return TokenStream::new() };
        let (private, at_relation) = (self.private(), self.private_at(relation));
        let answer = self.apply(relation, Plain::Tuple(outputs), &|_, parameter| inputs(parameter));
        self.in_user_scope(
            relation,
            quote_spanned! {blaming(relation)=>
                __mt_case.enter(#private::Step::Relation);
                let __mt_answer = #answer;
                #at_relation::Answer::of(&__mt_answer).judge(__mt_answer)
            },
        )
    }

    /// A tuple of copies.
    fn inputs(&self, inputs: &[Input]) -> TokenStream {
        let copies = inputs.iter().map(|input| self.copy_input(input));
        quote!((#(#copies),*))
    }
}

fn conclusion(preparation: &TokenStream, judgement: TokenStream) -> TokenStream {
    quote!(#preparation let __mt_judgement = #judgement;)
}
