//! One call of the function under test, and the notes that a report is made from.

use mt_syntax::code::Code;
use mt_syntax::signature::{Access, Supply};
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;

use super::setup::fixture_variable;
use super::writer::{Plain, Writer, tuple_or_only};

/// One call, and what becomes of its output.
pub struct Invocation {
    /// Its position among the calls of the case.
    pub index: TokenStream,
    pub callee: Callee,
    pub input: TokenStream,
    pub output: Ident,
    /// If not, arguments are moved out of the input.
    pub needed_later: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Source,
    FollowUp,
}

impl Writer<'_> {
    /// Statements that call the function and bind its output, as the other closures are to see it.
    pub fn invoke(
        &mut self,
        Invocation { index, callee, input, output, needed_later }: Invocation,
    ) -> TokenStream {
        let private = self.private();
        let (lending, mut call) =
            self.call_on(&input, callee, needed_later || self.keys.repeat.is_some());

        if let Some(key) = self.keys.key("skip_errors") {
            let (at_key, error) = (self.private_at(key), self.debug(&quote!(__mt_error)));
            let on_error =
                (callee == Callee::FollowUp).then(|| quote!(__mt_case.fail_with(#index, #error);));
            let opened = quote_spanned!(blaming(key)=> { let __mt_result = #call; #at_key::Fallible::open(__mt_result) });
            call = quote! {
                match #opened {
                    ::core::result::Result::Ok(__mt_value) => __mt_value,
                    ::core::result::Result::Err(__mt_error) => { #on_error return; }
                }
            };
        }
        if self.keys.repeat.is_some() {
            call = quote!({
                let mut __mt_runs = #private::Vec::with_capacity(__mt_repeat);
                for _ in 0..__mt_repeat { __mt_runs.push(#call); }
                __mt_runs
            });
        }
        let observation = self.keys.observe.as_ref().map(|observe| {
            let observed = self.in_user_scope(
                observe,
                self.apply(observe, Plain::One(quote!(#output)), &|_, _| quote!()),
            );
            // A closure may judge a fixture, and `skip_errors` judges that there is no error.
            let is_sole_evidence =
                !matches!(self.keys.relation, Some(Code::Closure(_) | Code::Path(_)))
                    && self.keys.key("skip_errors").is_none();
            let check = is_sole_evidence.then(|| quote!(#private::require_content(&#output);));
            quote! {
                __mt_case.enter(#private::Step::Observe);
                let #output = #observed;
                #check
            }
        });
        let is_default =
            ["relation", "expect", "suggest"].iter().all(|key| self.keys.key(key).is_none());
        let sameness = is_default.then(|| {
            quote!(if __mt_case.sameness.is_open() { __mt_case.sameness.see(#private::Probe(&#output).digest()); })
        });
        let note = self.note_output(&index, &output);
        quote! {
            #lending
            __mt_case.enter(#private::Step::Function(#index));
            let #output = #call;
            #observation
            #sameness
            if __mt_case.tracing { #note }
        }
    }

    /// The statements that prepare the arguments, and the call itself.
    fn call_on(
        &mut self,
        input: &TokenStream,
        callee: Callee,
        needed_later: bool,
    ) -> (TokenStream, TokenStream) {
        let private = self.private();
        let mut fields = self.fields(input).into_iter();
        let (mut statements, mut arguments, mut mutated) =
            (TokenStream::new(), Vec::new(), Vec::new());

        for parameter in &self.call.parameters {
            // What the output may borrow must be a variable, and not a temporary.
            let (mut place, owned) = match &parameter.supply {
                Supply::Fixture(index) => {
                    let place = fixture_variable(*index).into_token_stream();
                    (place.clone(), self.copy(&place, &self.keys.fixture[*index].value))
                }
                Supply::Input(argument) => {
                    let field = fields.next().unwrap_or_default();
                    if let Some(lender) = &argument.lender {
                        let lent = self.variable("lent");
                        statements.extend(quote!(let #lent = #private::#lender(&#field);));
                        (lent.to_token_stream(), lent.to_token_stream())
                    } else if needed_later {
                        (field.clone(), self.copy(&field, &argument.syntax))
                    } else {
                        (field.clone(), field)
                    }
                }
            };
            if parameter.access == Access::Mutable && matches!(parameter.supply, Supply::Input(_)) {
                place = self.variable("mutated").into_token_stream();
                statements.extend(quote!(let mut #place = #owned;));
                mutated.push(place.clone());
            }
            arguments.push(match parameter.access {
                Access::Value => owned,
                Access::Shared => quote!(&#place),
                Access::Mutable => quote!(&mut #place),
            });
        }

        let other = self.keys.follow_up.as_ref().filter(|_| callee == Callee::FollowUp);
        let path = other.map_or_else(|| self.call.path.clone(), ToTokens::to_token_stream);
        let mut call = quote!(#path(#(#arguments),*));
        if self.is_async {
            call = quote!(__mt_runtime.block_on(async { #call.await }));
        }
        if self.call.outputs_arguments && !mutated.is_empty() {
            let mutated = tuple_or_only(&mutated);
            call = quote!({ #call; #mutated });
        }
        // Each repetition needs fresh copies to mutate.
        if self.keys.repeat.is_some() && !mutated.is_empty() {
            return (TokenStream::new(), quote!({ #statements #call }));
        }
        (statements, call)
    }

    /// `value` as a `&dyn Debug`, even if it has no `Debug`.
    pub fn debug(&self, value: &impl ToTokens) -> TokenStream {
        let private = self.private();
        quote!(#private::Probe(&#value).debug())
    }

    pub fn note_input(&self, index: &impl ToTokens, input: &impl ToTokens) -> TokenStream {
        let arguments = self.fields(input).into_iter().map(|field| self.debug(&field));
        quote!(if __mt_case.tracing { __mt_case.note_input(#index, &[#(#arguments),*]); })
    }

    pub fn note_output(&self, index: &impl ToTokens, output: &impl ToTokens) -> TokenStream {
        let output = self.debug(output);
        quote!(__mt_case.note_output(#index, #output);)
    }
}
