//! One call of the function under test, and the values that a report is made from.

use mt_syntax::code::{Code, Marker};
use mt_syntax::keys::Form;
use mt_syntax::pattern::Parameter;
use mt_syntax::signature::{Access, Supply};
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::setup::fixture_variable;
use super::writer::{Plain, Writer, tuple_or_only};

/// One call, and what becomes of its output.
pub struct Invocation {
    /// Its position among the calls of the case.
    pub index: TokenStream,
    /// Tells its variables from those of the other calls.
    pub name: usize,
    pub callee: Callee,
    pub input: TokenStream,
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
        let Invocation { index, input, output, may_be_aliased, .. } = invocation;
        let show_input = may_be_aliased.then(|| self.show_input(&index, &input));
        let (private, enter) = (self.private(), self.enter(quote!(Function(#index))));
        let digest = (self.has_default_relation() && !self.keys.suggest).then(|| {
            let probe = quote!(#private::Probe(&#output));
            quote! {
                if __mt_case.doubts().wants_output() {
                    __mt_case.doubts().see_output(#probe.digest().or(#probe.float_digest()));
                }
            }
        });
        let (observation, show_output) = (self.observe(&output), self.show_output(&index, &output));
        quote! {
            #show_input
            #lending
            #enter
            let #output = #call;
            #observation
            #digest
            #show_output
        }
    }

    /// Whether the user has not said how outputs relate, and so may not have thought about it.
    fn has_default_relation(&self) -> bool {
        self.keys.relation.is_none() && self.keys.expect.is_none()
    }

    /// Whether the function changes state that the relation drops, perhaps by oversight.
    pub fn watches_state(&self) -> bool {
        let is_unsaid = |key: &&str| self.keys.key(key).is_none();
        self.has_default_relation()
            && matches!(self.keys.form(), Form::Fixed(_))
            && ["with_state", "observe", "repeat"].iter().all(is_unsaid)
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
                && self.keys.key("skip_errors").is_none();
        let check = is_sole_evidence.then(|| quote!(#private::require_content(&#output);));
        let enter = self.enter(quote!(Observe));
        Some(quote!(#enter let #output = #observed; #check))
    }

    /// The statements that prepare the arguments, and the expression of the output.
    fn call_on(&self, invocation: &Invocation) -> (TokenStream, TokenStream) {
        let (private, index) = (self.private(), &invocation.index);
        let (mut lending, arguments) = self.arguments(invocation);
        let other = self.keys.follow_up.as_ref().filter(|_| invocation.callee == Callee::FollowUp);
        let path = other.map_or_else(|| self.call.path.clone(), ToTokens::to_token_stream);
        let mut call = quote!(#path(#(#arguments),*));
        if self.is_async {
            call = quote!(__mt_runtime.block_on(async { #call.await }));
        }
        if let Some(key) = self.keys.key("skip_errors") {
            let (at_key, error) = (self.private_at(key), self.debug(&quote!(__mt_error)));
            let opened = quote_spanned!(blaming(key)=> { let __mt_result = #call; #at_key::Fallible::open(__mt_result) });
            call = quote! {
                match #opened {
                    ::core::result::Result::Ok(__mt_value) => __mt_value,
                    ::core::result::Result::Err(__mt_error) => return __mt_case.fail_with(#index, #error),
                }
            };
        }

        let mut states = Vec::new();
        for argument in self.call.mutated() {
            states.push(state(invocation.name, argument));
        }
        let state = tuple_or_only(&states);
        if self.keys.key("with_state").is_some() {
            call = quote!((#call, #state));
        } else if self.call.outputs_arguments && !states.is_empty() {
            call = quote!({ #call; #state });
        }
        if self.keys.repeat.is_some() {
            // Each repetition needs fresh copies to mutate.
            let fresh = (!states.is_empty()).then(|| std::mem::take(&mut lending));
            call = quote!({
                let mut __mt_runs = #private::Vec::with_capacity(__mt_repeat);
                for _ in 0..__mt_repeat { __mt_runs.push({ #fresh #call }); }
                __mt_runs
            });
        }
        (lending, call)
    }

    /// The statements that make what is lent, and the expression of each argument.
    fn arguments(&self, invocation: &Invocation) -> (TokenStream, Vec<TokenStream>) {
        let (private, fields) = (self.private(), self.fields(&invocation.input));
        let needed_later = invocation.needed_later || self.keys.repeat.is_some();
        let (mut statements, mut arguments, mut position) = (TokenStream::new(), Vec::new(), 0);
        for parameter in &self.call.parameters {
            // What the output may borrow must be a variable, and not a temporary.
            let (place, owned) = match &parameter.supply {
                Supply::Fixture(index) => {
                    let place = fixture_variable(*index).into_token_stream();
                    (place.clone(), self.copy(&place, &self.keys.fixture[*index].value))
                }
                Supply::Input(argument) => {
                    let (field, own) = (&fields[position], state(invocation.name, position));
                    position += 1;
                    let owned = if needed_later {
                        self.copy(field, &argument.syntax)
                    } else {
                        field.clone()
                    };
                    if let Some(lender) = &argument.lender {
                        statements.extend(quote!(let #own = #private::#lender(&#field);));
                        (own.to_token_stream(), own.to_token_stream())
                    } else if parameter.access == Access::Mutable {
                        // A state that is watched outlives the outputs, and is declared before them.
                        let is_declared = self.watches_state() && invocation.name <= 1;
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
        (statements, arguments)
    }

    /// An input, for a closure's plain parameters.
    pub fn values_of(&self, input: &Ident) -> Plain {
        self.plain(self.copy_input(input))
    }

    pub fn plain(&self, input: TokenStream) -> Plain {
        if self.call.arguments().len() == 1 { Plain::One(input) } else { Plain::Tuple(input) }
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
        quote!(#private::Probe(&#a).likeness(&#b), #(#texts),*)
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
