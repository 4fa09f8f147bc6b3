//! One call of the function under test, and the notes that a report is made from.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Ident;

use super::setup::fixture_variable;
use super::writer::{Plain, Writer, tuple_or_only};
use crate::attribute::signature::{Access, Supply};

impl Writer<'_> {
    /// Statements that call the function on `input` and bind `output`. Unless the input is
    /// `needed_later`, arguments are moved out of it.
    pub fn invoke(
        &mut self,
        index: usize,
        input: &Ident,
        output: &Ident,
        needed_later: bool,
    ) -> TokenStream {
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

        let path = &self.call.path;
        let mut call = quote!(#path(#(#arguments),*));
        if self.is_async {
            call = quote!(__mt_runtime.block_on(async { #call.await }));
        }
        if self.call.outputs_arguments && !mutated.is_empty() {
            let mutated = tuple_or_only(&mutated);
            call = quote!({ #call; #mutated });
        }
        let observation = self.keys.observe.as_ref().map(|observe| {
            let observed = self.in_user_scope(
                observe,
                self.apply(observe, Plain::One(quote!(#output)), &|_, _| quote!()),
            );
            quote! {
                __mt_case.enter(#private::Step::Observe);
                let #output = #observed;
            }
        });
        let note = self.note_output(index, output);
        quote! {
            #statements
            __mt_case.enter(#private::Step::Function(#index));
            let #output = #call;
            #observation
            if __mt_case.tracing { #note }
        }
    }

    /// `value` as a `&dyn Debug`, even if it has no `Debug`.
    pub fn debug(&self, value: &impl ToTokens) -> TokenStream {
        let private = self.private();
        quote!(#private::Probe(&#value).debug())
    }

    pub fn note_input(&self, index: usize, input: &Ident) -> TokenStream {
        let arguments = self.fields(input).into_iter().map(|field| self.debug(&field));
        quote!(if __mt_case.tracing { __mt_case.note_input(#index, &[#(#arguments),*]); })
    }

    pub fn note_output(&self, index: usize, output: &impl ToTokens) -> TokenStream {
        let output = self.debug(output);
        quote!(__mt_case.note_output(#index, #output);)
    }
}
