//! Existing `Arbitrary` types as generators.

use arbitrary::{Arbitrary, Unstructured};

use super::collections::vecs;
use super::generator::{Generator, any, from_fn};
use crate::panics::Skip;

/// How many bytes a type may be given beyond the least that it asks for.
const SPARE_BYTES: usize = 256;

/// Builds an [`Arbitrary`] type from drawn bytes, which shrink. Needs the `arbitrary` feature.
///
/// ```
/// # use mt_core::prelude::*;
/// let addresses = from_arbitrary::<std::net::Ipv4Addr>();
/// assert!(addresses.samples(1).take(50).any(|address| !address.is_unspecified()));
/// ```
pub fn from_arbitrary<T: for<'a> Arbitrary<'a>>() -> impl Generator<Value = T> {
    let (least, most) = T::try_size_hint(0).unwrap_or((0, None));
    let bytes =
        vecs(any::<u8>(), least..=most.unwrap_or(usize::MAX).min(least + SPARE_BYTES).max(least));
    from_fn(move |rng| {
        // A bound on the length of these bytes would mean nothing to the user.
        under_prover!(prover::unsupported("`from_arbitrary`"));
        let bytes = bytes.draw(rng);
        T::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap_or_else(|_| Skip::Filter.raise())
    })
}
