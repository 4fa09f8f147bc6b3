//! Crates that hold sets of things.

use std::ops::RangeInclusive;

use ipnet::Ipv4Net;
use mt_core::prelude::*;
use roaring::RoaringBitmap;

fn networks() -> impl Generator<Value = Vec<Ipv4Net>> {
    vecs(
        (any::<u32>(), 0..=32_u8)
            .map(|(address, prefix)| Ipv4Net::new_assert(address.into(), prefix)),
        ..8,
    )
}

/// The fewest networks that cover the same addresses.
#[cfg_attr(test, mt_core::metamorphic(name = duplicate, input = networks(), transform = duplicate()))]
#[cfg_attr(test, mt_core::metamorphic(name = idempotent, input = networks(), transform = |_, #[output] out| out))]
#[cfg_attr(test, mt_core::metamorphic(name = permute, input = networks(), transform = permute()))]
#[metamorphic(name = halved, input = networks(), transform = |networks| networks.iter()
    .flat_map(|network| network.subnets((network.prefix_len() + 1).min(32)).unwrap()).collect())]
fn ipnet_aggregate(networks: Vec<Ipv4Net>) -> Vec<Ipv4Net> {
    Ipv4Net::aggregate(&networks)
}

/// The median of recorded values, to two digits.
#[cfg_attr(test, mt_core::metamorphic(name = duplicate, transform = duplicate()))]
#[cfg_attr(test, mt_core::metamorphic(name = permute, transform = permute()))]
fn hdrhistogram_median(values: &[u32]) -> u64 {
    let mut histogram = hdrhistogram::Histogram::<u64>::new(2).unwrap();
    for &value in values {
        histogram.record(value.into()).unwrap();
    }
    histogram.value_at_quantile(0.5)
}

/// A change to a bitmap.
#[derive(Clone, Debug, PartialEq, Generate)]
enum Edit {
    Insert(#[generate(0..140_000)] u32, #[generate(0..6000)] u32),
    Remove(#[generate(0..140_000)] u32, #[generate(0..6000)] u32),
    Toggle(#[generate(0..140_000)] u32, #[generate(0..6000)] u32),
    RemoveSmallest(#[generate(0..6000)] u64),
    RemoveBiggest(#[generate(0..6000)] u64),
    Optimize,
    Decompress,
}

/// The runs of a bitmap after some edits.
#[metamorphic(name = storage, transform = include(one_of([Edit::Optimize, Edit::Decompress])))]
fn roaring_edits(edits: &[Edit]) -> Vec<RangeInclusive<u32>> {
    let mut bitmap = RoaringBitmap::new();
    for edit in edits {
        match *edit {
            Edit::Insert(start, len) => _ = bitmap.insert_range(start..=start + len),
            Edit::Remove(start, len) => _ = bitmap.remove_range(start..=start + len),
            Edit::Toggle(start, len) => bitmap ^= RoaringBitmap::from_iter(start..=start + len),
            Edit::RemoveSmallest(n) => bitmap.remove_smallest(n),
            Edit::RemoveBiggest(n) => bitmap.remove_biggest(n),
            Edit::Optimize => _ = bitmap.optimize(),
            Edit::Decompress => _ = bitmap.remove_run_compression(),
        }
    }
    let mut values = bitmap.iter();
    std::iter::from_fn(|| values.next_range()).collect()
}
