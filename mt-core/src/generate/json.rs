//! `any()` for `serde_json::Value`.

use serde_json::{Map, Number, Value};

use super::generator::{Generate, any};
use super::recursion::{derived, encode_variant, variant};
use crate::choices::{Encoder, Rng};

/// Null, a boolean, an integer, a large integer, a float, a text, an array and an object.
const KINDS: usize = 8;

fn ends(kind: usize, _: u32) -> bool {
    kind < KINDS - 2
}

/// Numbers are finite, since JSON has no others. A value shrinks to its parts.
impl Generate for Value {
    fn generate(rng: &mut Rng) -> Self {
        derived(rng, |rng| match variant(rng, KINDS, ends) {
            0 => Self::Null,
            1 => Self::Bool(rng.draw(any())),
            2 => rng.draw(any::<i64>()).into(),
            3 => rng.draw(any::<u64>()).into(),
            4 => Number::from_f64(rng.draw(any())).map_or(Self::Null, Self::Number),
            5 => Self::String(rng.draw(any())),
            6 => Self::Array(rng.draw(any())),
            _ => Self::Object(Map::from_iter(rng.draw(any::<Vec<(String, Self)>>()))),
        })
    }

    fn __encode(&self, choices: &mut Encoder) -> Option<()> {
        let mut kind = |kind| encode_variant(choices, kind, KINDS, ends);
        match self {
            Self::Null => kind(0),
            Self::Bool(value) => kind(1).and_then(|()| choices.any(value)),
            Self::Number(number) if number.is_i64() => {
                kind(2).and_then(|()| choices.any(&number.as_i64()?))
            }
            Self::Number(number) if number.is_u64() => {
                kind(3).and_then(|()| choices.any(&number.as_u64()?))
            }
            Self::Number(number) => kind(4).and_then(|()| choices.any(&number.as_f64()?)),
            Self::String(text) => kind(5).and_then(|()| choices.any(text)),
            Self::Array(items) => kind(6).and_then(|()| choices.any(items)),
            Self::Object(fields) => {
                kind(7).and_then(|()| choices.any(&Vec::from_iter(fields.clone())))
            }
        }
    }
}
