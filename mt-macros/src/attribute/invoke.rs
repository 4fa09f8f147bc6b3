//! One call of the function under test, and the values that a report is made from.

use mt_syntax::code::{Code, Marker};
use mt_syntax::expr::Expr;
use mt_syntax::keys::Form;
use mt_syntax::pattern::Parameter;
use mt_syntax::signature::{Access, Supply};
use mt_syntax::tokens::{awaits, blaming, find};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::input::Input;
use super::writer::{Plain, Writer, fixture_variable, respan, tuple_or_only};

/// One call, and what becomes of its output.
pub struct Invocation {
    /// Its position among the calls of the case.
    pub index: TokenStream,
    /// Tells its variables from those of the other calls.
    pub name: usize,
    pub callee: Callee,
    pub input: Input,
    pub output: Ident,
    /// If not, arguments are moved out of the input.
    pub needed_later: bool,
    /// Whether another call or a transform may have changed the input since it was shown.
    pub may_be_aliased: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Source,
    FollowUp,
}

pub fn source() -> Ident {
    format_ident!("__mt_source")
}

pub fn source_output() -> Ident {
    format_ident!("__mt_output")
}

pub fn follow_up(number: usize) -> Ident {
    format_ident!("__mt_follow_up_{number}")
}

/// What a call lends for the `&mut` argument at a position.
pub fn state(call: usize, argument: usize) -> Ident {
    format_ident!("__mt_state_{call}_{argument}")
}

impl Writer<'_> {
    /// Statements that call the function and bind its output, as the other closures are to see it.
    pub fn invoke(&self, invocation: Invocation) -> TokenStream {
        let (lending, call) = self.call_on(&invocation);
        let Invocation { index, callee, input, output, may_be_aliased, .. } = invocation;
        let show_input = may_be_aliased.then(|| self.show_input(&index, &input));
        let (private, enter) = (self.private(), self.enter(quote!(Function(#index))));
        let digest = (self.has_default_relation() && !self.keys.suggest).then(|| {
            let probe = quote!(#private::Probe(&#output));
            quote! {
                if __mt_case.vacuity_signs().wants_output() {
                    __mt_case.vacuity_signs().see_output(#probe.digest().or(#probe.float_digest()));
                }
            }
        });
        // The type of a closure's value, as from `collect()`, must be known before it is probed.
        let pin = match (&self.keys.follow_up, &self.keys.relation, &self.keys.expect, callee) {
            (
                Some(code @ Code::Closure(_)),
                None | Some(Code::Value(_)),
                None,
                Callee::FollowUp,
            ) => {
                let (private, span) = (self.private_at(code), blaming(code));
                let (first, own) = (respan(&source_output(), span), respan(&output, span));
                Some(quote_spanned!(span=> let #own = #private::of_same_type(&#first, #own);))
            }
            _ => None,
        };
        let (observation, show_output) = (self.observe(&output), self.show_output(&index, &output));
        quote! {
            #show_input
            #lending
            #enter
            let #output = #call;
            #observation
            #pin
            #digest
            #show_output
        }
    }

    /// Whether the user has not said how outputs relate, and so may not have thought about it.
    fn has_default_relation(&self) -> bool {
        self.keys.any_of(&["relation", "expect", "inverse", "property"]).is_none()
    }

    /// Whether the function changes state that the relation drops, perhaps by oversight.
    pub fn watches_state(&self) -> bool {
        let is_unsaid = |key: &&str| self.keys.key(key).is_none();
        self.has_default_relation()
            && matches!(self.keys.form(), Form::Fixed(_))
            && ["with_state", "observe", "repeat"].iter().all(is_unsaid)
            && !matches!(self.keys.follow_up, Some(Code::Closure(_)))
            && !self.call.outputs_arguments
            && !self.call.mutated().is_empty()
    }

    fn observe(&self, output: &Ident) -> Option<TokenStream> {
        let observe = self.keys.observe.as_ref()?;
        let observed = self.apply(observe, Plain::One(quote!(#output)), &|_, _| quote!());
        let (private, observed) = (self.private(), self.in_user_scope(observe, observed));
        // A closure may judge a fixture, and `skip_errors` judges that there is no error.
        let is_sole_evidence =
            !matches!(self.keys.relation, Some(Code::Closure(_) | Code::Path(_)))
                && self.keys.any_of(&["skip_errors", "property"]).is_none();
        let check = is_sole_evidence.then(|| quote!(#private::require_content(&#output);));
        let enter = self.enter(quote!(Observe));
        Some(quote!(#enter let #output = #observed; #check))
    }

    /// The statements that prepare the arguments, and the expression of the output.
    fn call_on(&self, invocation: &Invocation) -> (TokenStream, TokenStream) {
        let Invocation { index, name, callee, input, .. } = invocation;
        let is_kept =
            invocation.needed_later || self.keys.repeat.is_some() || self.keys.retry.is_some();
        if let (Some(code @ Code::Closure(_)), Callee::FollowUp) = (&self.keys.follow_up, callee) {
            let values =
                if is_kept { self.values_of(input) } else { self.plain(input.place.clone()) };
            let call = self
                .in_user_scope(code, self.apply(&self.awaiting(code), values, &|_, _| quote!()));
            let mut call = self.resolved(call);
            // Without that key, the type of its value may not be known yet.
            if self.keys.key("skip_errors").is_some() {
                call = self.retried(call, quote!());
            }
            return (
                self.before_own_call().to_token_stream(),
                self.repeated(self.opened(call, index, true)),
            );
        }
        if self.keys.pools_calls() {
            return (quote!(), self.repeated(self.opened(self.pooled(invocation), index, false)));
        }
        let (mut lending, call) = self.bare_call(*callee, (input, *name), is_kept);
        let mut renewal = TokenStream::new();
        for position in self.call.mutated() {
            let (own, copy) = (
                state(*name, position),
                self.copy_argument(input, position, self.call.arguments()[position]),
            );
            renewal.extend(quote!(#own = #copy;));
        }
        let mut call = self.opened(self.retried(self.blocking(call), renewal), index, false);

        let mut states = Vec::new();
        for argument in self.call.mutated() {
            states.push(state(*name, argument).into_token_stream());
        }
        let state = tuple_or_only(&states);
        if self.keys.key("with_state").is_some() && !states.is_empty() {
            call = quote!((#call, #state));
        } else if self.call.outputs_arguments && !states.is_empty() {
            call = quote!({ #call; #state });
        }
        // Each repetition needs fresh copies to mutate.
        if self.keys.repeat.is_some() && !states.is_empty() {
            let fresh = std::mem::take(&mut lending);
            call = quote!({ #fresh #call });
        }
        (lending, self.repeated(call))
    }

    /// The value inside a `Result` or `Option`, if the relation wants that. `may_be_plain` lets an
    /// output of another type through.
    fn opened(&self, call: TokenStream, index: &TokenStream, may_be_plain: bool) -> TokenStream {
        let (private, error) = (self.private(), self.debug(&quote!(__mt_error)));
        let ending = match self.keys.key("skip_errors") {
            Some(_) => quote!(fail_with(#index, #error)),
            None if self.keys.inverse.is_some() => quote!(fail_at_source(#error)),
            None => return call,
        };
        let opened = match self
            .keys
            .written("skip_errors")
            .filter(|it| !it.is_inherited && !may_be_plain)
        {
            Some(written) => {
                let at_key = self.private_at(&written.key);
                quote_spanned!(blaming(&written.key)=> { let __mt_result = #call; #at_key::Fallible::open(__mt_result) })
            }
            None => {
                quote!({ let __mt_result = #call; #private::Type::of(&__mt_result).open(__mt_result) })
            }
        };
        quote! {
            match #opened {
                ::core::result::Result::Ok(__mt_value) => __mt_value,
                ::core::result::Result::Err(__mt_error) => return __mt_case.#ending,
            }
        }
    }

    fn repeated(&self, call: TokenStream) -> TokenStream {
        let (Some(_), private) = (&self.keys.repeat, self.private()) else { return call };
        quote!({
            let mut __mt_runs = #private::Vec::with_capacity(__mt_repeat);
            for _ in 0..__mt_repeat { __mt_runs.push(#call); }
            __mt_runs
        })
    }

    /// A closure that stands for a function, in which `.await` works as in the annotated one.
    pub fn awaiting(&self, code: &Code) -> Code {
        let mut code = code.clone();
        if let Code::Closure(closure) = &mut code {
            let body = closure.body.0.clone();
            if self.is_async && awaits(body.clone()) && find(body.clone(), "async").is_none() {
                closure.body = Expr(quote!({ __mt_runtime.block_on(async { #body }) }));
            }
        }
        code
    }

    /// The value of `call`, awaited if it is a future.
    pub fn resolved(&self, call: TokenStream) -> TokenStream {
        let private = self.private();
        if !self.is_async {
            return call;
        }
        quote!({
            let __mt_future = #private::Return(#call).future();
            __mt_runtime.block_on(__mt_future)
        })
    }

    /// The output of a call of the function, which may be `async`.
    pub fn blocking(&self, call: TokenStream) -> TokenStream {
        if self.is_async { quote!(__mt_runtime.block_on(async { #call.await })) } else { call }
    }

    /// The statements that make what is lent, and the call. `name` tells its variables from those of
    /// other calls.
    pub fn bare_call(
        &self,
        callee: Callee,
        (input, name): (&Input, usize),
        needed_later: bool,
    ) -> (TokenStream, TokenStream) {
        let (private, fields) = (self.private(), self.fields(input));
        let (mut statements, mut arguments, mut position) = (TokenStream::new(), Vec::new(), 0);
        for parameter in &self.call.parameters {
            // What the output may borrow must be a variable, and not a temporary.
            let (place, owned) = match &parameter.supply {
                Supply::Fixture(index) => {
                    let place = fixture_variable(*index).into_token_stream();
                    (place.clone(), self.copy(&place, &self.keys.fixture[*index].value))
                }
                Supply::Input(argument) => {
                    let (field, own) = (&fields[position], state(name, position));
                    position += 1;
                    let owned = if needed_later {
                        self.copy_argument(input, position - 1, argument)
                    } else {
                        field.clone()
                    };
                    if let Some(lender) = &argument.lender {
                        statements.extend(quote!(let #own = #private::#lender(&#field);));
                        (own.to_token_stream(), own.to_token_stream())
                    } else if parameter.access == Access::Mutable {
                        // A state that is watched outlives the outputs, and is declared before them.
                        let is_declared = self.watches_state() && name <= 1;
                        let declaration = (!is_declared).then(|| quote!(let mut));
                        statements.extend(quote!(#declaration #own = #owned;));
                        (own.to_token_stream(), owned)
                    } else {
                        (field.clone(), owned)
                    }
                }
            };
            arguments.push(match parameter.access {
                Access::Value => owned,
                Access::Shared => quote!(&#place),
                Access::Mutable => quote!(&mut #place),
            });
        }
        let other = self.keys.follow_up.as_ref().filter(|_| callee == Callee::FollowUp);
        let path = other.map_or_else(|| self.call.path.clone(), ToTokens::to_token_stream);
        (statements, quote!(#path(#(#arguments),*)))
    }

    /// The value of `#[output]`.
    pub fn marked_output(&self) -> impl Fn(Marker, &Parameter) -> TokenStream {
        |_, parameter| self.copy(&source_output(), &parameter.pattern)
    }

    /// `value` as a `&dyn Debug`, even if it has no `Debug`.
    pub fn debug(&self, value: &dyn ToTokens) -> TokenStream {
        let private = self.private();
        quote!(#private::Probe(&#value).debug())
    }

    /// The arguments with which `compare` and `look_alike` hear of two values.
    pub fn pair(&self, a: &dyn ToTokens, b: &dyn ToTokens) -> TokenStream {
        let (private, texts) = (self.private(), [self.debug(a), self.debug(b)]);
        quote!(#private::Probe(&#a).equality(&#b), #(#texts),*)
    }

    /// A statement that shows values if the case is traced.
    pub fn show(&self, slot: TokenStream, values: &[TokenStream]) -> TokenStream {
        let private = self.private();
        quote!(if __mt_case.traces() { __mt_case.show(#private::Slot::#slot, &[#(#values),*]); })
    }

    pub fn show_input(&self, index: &dyn ToTokens, input: &dyn ToTokens) -> TokenStream {
        let mut arguments = self.fields(input);
        for argument in &mut arguments {
            *argument = self.debug(argument);
        }
        self.show(quote!(Input(#index)), &arguments)
    }

    fn show_output(&self, index: &dyn ToTokens, output: &dyn ToTokens) -> TokenStream {
        self.show(quote!(Output(#index)), &[self.debug(output)])
    }
}
