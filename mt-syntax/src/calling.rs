//! What `batch` and `concurrency` ask of a signature.

use quote::ToTokens;
use syn::{GenericArgument, PathArguments, Result, Type};

use crate::errors::fail;
use crate::keys::Keys;
use crate::signature::{Access, Call, Parameter, Supply};
use crate::tokens::bare_type;

/// Makes the input of a batched function one item of its list.
pub(crate) fn take_items(keys: &Keys, parameters: &mut [Parameter]) -> Result<()> {
    let Some(size) = &keys.batch else { return Ok(()) };
    let mut arguments = parameters.iter_mut().filter_map(|parameter| match &mut parameter.supply {
        Supply::Input(argument) => Some(argument),
        Supply::Fixture(_) => None,
    });
    let (Some(argument), other) = (arguments.next(), arguments.next()) else { return Ok(()) };
    if let Some(other) = other {
        return fail(
            &other.syntax,
            "under `batch` the function takes one list of inputs; supply this with `fixture(..)`, or make each item a tuple",
        );
    }
    let Some(item) = item_of(&argument.owned) else {
        let guilty = keys.key("batch").map_or(size.to_token_stream(), ToTokens::to_token_stream);
        return fail(
            guilty,
            "`batch` is for a function that takes a list of inputs; write its parameter as `&[T]` or `Vec<T>`",
        );
    };
    argument.owned = syn::parse2(item.to_token_stream())?;
    Ok(())
}

fn item_of(list: &Type) -> Option<&GenericArgument> {
    let Type::Path(path) = bare_type(list) else { return None };
    let segment = path.path.segments.last().filter(|segment| segment.ident == "Vec")?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    arguments.args.first()
}

pub(crate) fn check(keys: &Keys, call: &Call) -> Result<()> {
    for Parameter { supply, .. } in call.parameters.iter().filter(|it| it.access == Access::Mutable)
    {
        match supply {
            Supply::Input(argument) if keys.pools_calls() => {
                return fail(
                    &argument.syntax,
                    "under `batch` and `concurrency` an argument cannot be `&mut`; annotate a wrapper that takes it by value and returns it",
                );
            }
            Supply::Fixture(index) if keys.concurrency.is_some() => {
                return fail(
                    &keys.fixture[*index].name,
                    "under `concurrency` calls share a fixture, so it cannot be `&mut`; take it by `&`, or remove `concurrency`",
                );
            }
            _ => {}
        }
    }
    Ok(())
}
