//! Calls under `retry`, `batch` and `concurrency`.

use mt_syntax::code::Code;
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use super::input::Input;
use super::invoke::{Callee, Invocation};
use super::writer::{Setup, Writer};

impl Writer<'_> {
    /// The value of the subject's `calling`.
    pub fn calling(&self) -> TokenStream {
        let (private, keys) = (self.private(), self.keys);
        let (retry, batch, concurrency) =
            (keys.retry.iter(), keys.batch.iter(), keys.concurrency.iter());
        quote! {
            #private::Calling {
                #(retry: #retry,)* #(batch: #batch,)* #(concurrency: #concurrency,)*
                ..#private::Calling::PLAIN
            }
        }
    }

    /// The statement with which the closure of a case starts, which makes the calls that many cases
    /// have asked for. They are made there, since only that closure may borrow a `&mut` fixture.
    pub fn pooled_calls(&self, setup: &mut Setup) -> Option<TokenStream> {
        self.keys.pools_calls().then_some(())?;
        let (private, ty, mut calls) = (self.private(), self.input_type(), TokenStream::new());
        let has_other = matches!(self.keys.follow_up, Some(Code::Path(_)));
        for &callee in &[Callee::Source, Callee::FollowUp][..1 + usize::from(has_other)] {
            let (pool, is_error, text) = (
                self.pool(callee),
                self.is_error(&quote!(*__mt_output)),
                self.debug(&quote!(*__mt_output)),
            );
            let lanes = match (&self.keys.concurrency, self.is_async) {
                (None, _) => {
                    let job = self.job(callee, false);
                    quote!(#private::in_turn(|__mt_items: #private::Vec<#ty>| #job))
                }
                (Some(key), false) => {
                    let (job, at_key) = (self.job(callee, false), self.private_at(key));
                    quote_spanned!(blaming(key)=> #at_key::on_threads(|__mt_items: #private::Vec<#ty>| #job))
                }
                (Some(_), true) => {
                    let job = self.job(callee, true);
                    quote!(#private::as_futures(
                        |__mt_items: #private::Vec<#ty>| async { let __mt_items = __mt_items; #job },
                        |__mt_all| __mt_runtime.block_on(__mt_all),
                    ))
                }
            };
            setup.statements.extend(quote!(let mut #pool = #private::PendingCalls::empty();));
            calls.extend(quote!(#pool.call(__mt_case, #lanes, |__mt_output| (#is_error, #text));));
        }
        let skip = self.skip();
        Some(quote!(if __mt_case.is_for_calls() { #calls #skip }))
    }

    fn pool(&self, callee: Callee) -> Ident {
        let is_other = callee == Callee::FollowUp && self.keys.follow_up.is_some();
        format_ident!("__mt_pool_{}", usize::from(is_other))
    }

    /// A block that calls the function on `__mt_items`, and gives their outputs or the error of all.
    fn job(&self, callee: Callee, is_in_future: bool) -> TokenStream {
        let private = self.private();
        let input = Input::at(if self.keys.batch.is_some() {
            quote!(__mt_items)
        } else {
            quote!(__mt_item)
        });
        let (lending, call) = self.bare_call(callee, (&input, 0), false);
        let call = if is_in_future { quote!(#call.await) } else { self.blocking(call) };
        if self.keys.batch.is_some() {
            let (span, guilty) = (blaming(&self.call.output), self.private_at(&self.call.output));
            let split = quote_spanned!(span=> #guilty::Batch::split(__mt_outputs));
            return quote!({ #lending let __mt_outputs = #call; #split });
        }
        quote!({
            let __mt_item = { __mt_items }.remove(0);
            #lending
            let __mt_outputs = #private::Vec::from([#call]);
            ::core::result::Result::Ok(__mt_outputs)
        })
    }

    /// The output from the pool, or else from a call for this case alone.
    pub fn pooled(&self, Invocation { callee, input, .. }: &Invocation) -> TokenStream {
        let (private, pool, job) = (self.private(), self.pool(*callee), self.job(*callee, false));
        let (ty, pair) = (self.input_type(), self.pair(&quote!(*__mt_a), &quote!(*__mt_b)));
        let copy = self.copy_input(&Input::at(input));
        let alone = self.retried(
            quote!(#private::only_output({ let __mt_items = #private::Vec::from([#copy]); #job })),
            quote!(),
        );
        let (span, guilty) = (blaming(&self.call.output), self.private_at(&self.call.output));
        let copy = quote_spanned!(span=> |__mt_output| #guilty::Probe(__mt_output).copied_answer());
        quote! {
            match #pool.answer(__mt_case, &#input, |__mt_a: &#ty, __mt_b: &#ty| #private::look_alike(#pair), #copy) {
                ::core::option::Option::Some(__mt_answer) => __mt_answer,
                ::core::option::Option::None => #alone,
            }
        }
    }

    /// A statement for before a call that no pool makes.
    pub fn before_own_call(&self) -> Option<TokenStream> {
        self.keys.pools_calls().then(|| quote!(__mt_case.end_if_asking();))
    }

    /// `call`, made again after an error. `renewal` makes ready for that.
    pub fn retried(&self, call: TokenStream, renewal: TokenStream) -> TokenStream {
        if self.keys.retry.is_none() {
            return call;
        }
        let (private, is_error, text) =
            (self.private(), self.is_error(&quote!(__mt_try)), self.debug(&quote!(__mt_try)));
        quote!({
            let mut __mt_tries = <#private::Tries as ::core::default::Default>::default();
            loop {
                {
                    let __mt_try = #call;
                    if !__mt_tries.go_on(__mt_case, #is_error, #text) {
                        __mt_tries.end(__mt_case);
                        break __mt_try;
                    }
                }
                #renewal
            }
        })
    }

    fn is_error(&self, output: &TokenStream) -> TokenStream {
        let (private, skips_errors) = (self.private(), self.keys.key("skip_errors").is_some());
        quote!(#private::Probe(&#output).has_failed(#skips_errors))
    }
}
