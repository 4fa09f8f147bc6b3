//! The function that an attribute is on.

use quote::{ToTokens, quote};
use syn::{Attribute, GenericParam, Ident, Result};

use crate::errors::fail;
use crate::item::{Definition, ImplHead};
use crate::tokens::find;

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub definition: &'a Definition,
    pub attributes: &'a [Attribute],
    pub owner: Option<Owner<'a>>,
}

/// The `impl` block of a method.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub attributes: &'a [Attribute],
    pub head: &'a ImplHead,
}

impl<'a> Function<'a> {
    pub fn new(
        definition: &'a Definition,
        attributes: &'a [Attribute],
        owner: Option<Owner<'a>>,
    ) -> Result<Self> {
        let Definition { generics, parameter_list, output, .. } = definition;
        let bounds = &generics.where_clause;
        let this = match definition.receiver() {
            Some(receiver) => Some(receiver.tokens.clone()),
            None => find(quote!(#generics #parameter_list #output #bounds), "Self")
                .map(ToTokens::into_token_stream),
        };
        if let (Some(this), None) = (this, owner) {
            return fail(
                this,
                "a method needs a bare `#[metamorphic]` on its `impl` block too; for a trait's default method, annotate a function that calls it on one type",
            );
        }
        if let Some(keyword) = definition.qualifier("unsafe") {
            return fail(
                keyword,
                "a test cannot know when this function is safe to call; annotate a safe wrapper",
            );
        }
        Ok(Self { definition, attributes, owner })
    }

    pub(crate) fn has_parameter(self, name: &Ident) -> bool {
        self.definition.inputs.iter().any(|input| input.name.as_ref() == Some(name))
    }

    pub(crate) fn has_generic_parameter(self, name: &Ident) -> bool {
        self.generic_parameters().iter().any(|(own, _)| *own == name)
    }

    /// The type and const parameters of the `impl` block and of the function.
    pub fn generic_parameters(self) -> Vec<(&'a Ident, &'a GenericParam)> {
        let mut parameters =
            self.owner.map_or_else(Vec::new, |owner| declared_in(&owner.head.generics));
        parameters.append(&mut declared_in(&self.definition.generics));
        parameters
    }
}

pub(crate) fn declared_in(generics: &syn::Generics) -> Vec<(&Ident, &GenericParam)> {
    let mut parameters = Vec::new();
    for parameter in &generics.params {
        match parameter {
            GenericParam::Type(ty) => parameters.push((&ty.ident, parameter)),
            GenericParam::Const(constant) => parameters.push((&constant.ident, parameter)),
            GenericParam::Lifetime(_) => {}
        }
    }
    parameters
}
