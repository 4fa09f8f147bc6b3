//! Takes the stacked `#[metamorphic]` attributes off an item, so that one expansion sees them all.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Ident, Meta, Result};

use crate::errors::fail;
use crate::tokens::{ends_with, split_at_commas};

/// One attribute, unparsed.
pub struct Declaration {
    pub arguments: TokenStream,
    pub span: Span,
    /// The predicates of the `cfg_attr`s around it, which inside an `impl` arrive unevaluated.
    pub predicates: Vec<TokenStream>,
    /// Its name, if that was imported. Taking the attribute must not leave the import unused.
    pub imported: Option<Ident>,
}

impl Declaration {
    pub fn of_invocation(arguments: TokenStream) -> Self {
        Self { arguments, span: Span::call_site(), predicates: Vec::new(), imported: None }
    }
}

pub fn take(attributes: &mut Vec<Attribute>) -> Result<Vec<Declaration>> {
    let mut found = Vec::new();
    attributes.retain_mut(|attribute| sift(&mut attribute.meta, &[], &mut found));
    let mut declarations = Vec::new();
    for declaration in found {
        declarations.push(declaration?);
    }
    Ok(declarations)
}

/// Removes a `#[test]` or the like, which would add its own error to ours.
pub fn take_test(attributes: &mut Vec<Attribute>) -> Option<Attribute> {
    let index = attributes.iter().position(|attribute| ends_with(attribute.path(), "test"))?;
    Some(attributes.remove(index))
}

/// Moves the declarations in `meta` to `found`, and says whether anything is left of it.
fn sift(meta: &mut Meta, predicates: &[TokenStream], found: &mut Vec<Result<Declaration>>) -> bool {
    if ends_with(meta.path(), "metamorphic") {
        let arguments = match &meta {
            Meta::List(list) => Ok(list.tokens.clone()),
            Meta::Path(_) => Ok(TokenStream::new()),
            Meta::NameValue(_) => {
                fail(&meta, "write the keys in parentheses: `#[metamorphic(transform = ..)]`")
            }
        };
        let (span, imported) = (meta.path().span(), meta.path().get_ident().cloned());
        found.push(arguments.map(|arguments| Declaration {
            arguments,
            span,
            predicates: predicates.to_vec(),
            imported,
        }));
        return false;
    }
    let Meta::List(list) = meta else { return true };
    if !list.path.is_ident("cfg_attr") {
        return true;
    }
    let parts = split_at_commas(&list.tokens);
    let Some((predicate, parts)) = parts.split_first() else { return true };
    let mut predicates = predicates.to_vec();
    predicates.push(predicate.clone());
    let (before, mut others) = (found.len(), Vec::new());
    for part in parts {
        match syn::parse2(part.clone()) {
            Ok(mut inner) => {
                if sift(&mut inner, &predicates, found) {
                    others.push(inner.into_token_stream());
                }
            }
            Err(_) => others.push(part.clone()),
        }
    }
    if found.len() == before {
        return true;
    }
    list.tokens = quote!(#predicate, #(#others),*);
    !others.is_empty()
}
