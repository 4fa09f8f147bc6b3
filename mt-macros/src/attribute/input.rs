//! An input of a case, and how to come by another like it.

use mt_syntax::signature::Argument;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::writer::{Plain, Writer, tuple_or_only};

/// A source or a follow-up.
#[derive(Clone)]
pub struct Input {
    pub place: TokenStream,
    /// An expression that makes it anew from the choices. Without one, it must be `Clone`.
    pub remade: Option<TokenStream>,
}

impl Input {
    pub fn at(place: impl ToTokens) -> Self {
        Self { place: place.into_token_stream(), remade: None }
    }
}

impl ToTokens for Input {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.place.to_tokens(tokens);
    }
}

impl Writer<'_> {
    pub fn copy_input(&self, input: &Input) -> TokenStream {
        if let Some(remade) = &input.remade {
            return self.cloned_or(input, remade);
        }
        let mut copies = Vec::new();
        for (argument, field) in self.call.arguments().iter().zip(self.fields(input)) {
            copies.push(self.copy(&field, &argument.syntax));
        }
        tuple_or_only(&copies)
    }

    pub fn copy_argument(
        &self,
        input: &Input,
        position: usize,
        argument: &Argument,
    ) -> TokenStream {
        let field = &self.fields(input)[position];
        match &input.remade {
            Some(remade) => self.cloned_or(field, &self.fields(remade)[position]),
            None => self.copy(field, &argument.syntax),
        }
    }

    /// A clone, where there is one and the case allows it.
    pub fn cloned_or(&self, value: &dyn ToTokens, remade: &TokenStream) -> TokenStream {
        let private = self.private();
        quote! {
            match #private::Probe(&#value).cloned(__mt_case.remakes()) {
                ::core::option::Option::Some(__mt_clone) => __mt_clone,
                ::core::option::Option::None => #remade,
            }
        }
    }

    /// A copy of an input, for a closure's plain parameters.
    pub fn values_of(&self, input: &Input) -> Plain {
        self.plain(self.copy_input(input))
    }

    pub fn plain(&self, input: TokenStream) -> Plain {
        if self.call.arguments().len() == 1 { Plain::One(input) } else { Plain::Tuple(input) }
    }

    /// The place of each argument in an input.
    pub fn fields(&self, input: &dyn ToTokens) -> Vec<TokenStream> {
        match self.call.arguments().len() {
            1 => vec![input.to_token_stream()],
            count => (0..count).map(syn::Index::from).map(|index| quote!(#input.#index)).collect(),
        }
    }
}
