//! The function that an attribute is on.

use proc_macro2::extra::DelimSpan;
use quote::ToTokens;
use syn::{Attribute, ItemImpl, Result, Safety, Signature};

use crate::errors::fail;
use crate::tokens::find;

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub signature: &'a Signature,
    pub attributes: &'a [Attribute],
    pub owner: Option<&'a ItemImpl>,
    /// The braces around its body.
    pub body: DelimSpan,
}

impl<'a> Function<'a> {
    pub fn new(
        signature: &'a Signature,
        attributes: &'a [Attribute],
        owner: Option<&'a ItemImpl>,
        body: DelimSpan,
    ) -> Result<Self> {
        let tokens = signature.to_token_stream();
        let this = signature
            .receiver()
            .map(ToTokens::to_token_stream)
            .or_else(|| find(tokens, "Self").map(Into::into));
        if let (Some(this), None) = (this, owner) {
            return fail(this, "a method needs a bare `#[metamorphic]` on its `impl` block too");
        }
        if let Safety::Unsafe(keyword) = signature.safety {
            return fail(
                keyword,
                "a test cannot know when this function is safe to call; annotate a safe wrapper",
            );
        }
        Ok(Self { signature, attributes, owner, body })
    }
}
