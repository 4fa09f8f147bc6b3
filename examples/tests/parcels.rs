//! The prices of parcels, by category partition: choices under constraints make test frames, and each
//! frame gets its share of the cases. A list of parcels also shows reordered queries.

use std::collections::BTreeMap;

use mt_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Generate)]
enum Size {
    Letter,
    Packet,
    Freight,
}

#[derive(Clone, Copy, Debug, PartialEq, Generate)]
enum Service {
    Standard,
    Express,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Parcel {
    grams: u32,
    service: Service,
    is_abroad: bool,
}

/// Freight never goes by express, which leaves 10 of the 12 frames.
fn parcels() -> impl Generator<Value = Parcel> {
    let choices = any::<(Size, Service, bool)>()
        .filter(|it| (it.0, it.1) != (Size::Freight, Service::Express));
    frames(choices, |(size, service, is_abroad)| {
        let grams = match size {
            Size::Letter => 1..100,
            Size::Packet => 100..20_000,
            Size::Freight => 20_000..500_000,
        };
        range(grams).map(move |grams| Parcel { grams, service, is_abroad })
    })
}

#[metamorphic(name = heavier, input = parcels(), cases = 10, relation = at_least(),
    transform = |parcel| Parcel { grams: 2 * parcel.grams, ..parcel })]
#[metamorphic(name = other_zone, input = parcels(), cases = 10, relation = not_equal(),
    transform = |parcel| Parcel { is_abroad: !parcel.is_abroad, ..parcel })]
fn cents(Parcel { grams, service, is_abroad }: Parcel) -> u32 {
    let factor = if service == Service::Express { 2 } else { 1 };
    (90 + grams / 10) * factor + if is_abroad { 400 } else { 0 }
}

/// Freight is charged as at home. One case of each frame is enough to see that.
#[metamorphic(name = other_zone, input = parcels(), cases = 10, relation = not_equal(), should_fail,
    transform = |parcel| Parcel { is_abroad: !parcel.is_abroad, ..parcel })]
fn faulty_cents(parcel: Parcel) -> u32 {
    cents(Parcel { is_abroad: parcel.is_abroad && parcel.grams < 20_000, ..parcel })
}

fn lists() -> impl Generator<Value = Vec<Parcel>> {
    vecs(
        (1..4, any(), any()).map(|(grams, service, is_abroad)| Parcel {
            grams,
            service,
            is_abroad,
        }),
        ..6,
    )
}

#[metamorphic(input = lists(), transform = permute(), expect = reordered())]
fn quote(parcels: &[Parcel]) -> Vec<u32> {
    parcels.iter().copied().map(cents).collect()
}

/// Its cache knows a parcel by its weight alone.
#[metamorphic(input = lists(), transform = permute(), expect = reordered(), should_fail)]
fn faulty_quote(parcels: &[Parcel]) -> Vec<u32> {
    let mut cache = BTreeMap::new();
    parcels
        .iter()
        .map(|&parcel| *cache.entry(parcel.grams).or_insert_with(|| cents(parcel)))
        .collect()
}
