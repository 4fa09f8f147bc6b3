//! What `batch` and `concurrency` ask of a signature.

use syn::Result;

use crate::errors::fail;
use crate::keys::Keys;
use crate::signature::{Access, Call, Parameter, Supply};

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
