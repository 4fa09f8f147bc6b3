//! Draws and encodes values that their own generator may be unable to make.

use super::generator::Generator;
use crate::choices::{Encoder, Rng};
use crate::panics::Skip;

/// What `any()` does for a type that is known to have it only where generated code stands.
#[doc(hidden)]
pub struct DefaultGenerator<T> {
    pub draw: fn(&mut Rng) -> T,
    pub encode: fn(&T, &mut Encoder) -> Option<()>,
}

/// A listed source, as a draw of `input`, or as content if the encoder is for that.
pub fn encode_source<G: Generator>(
    choices: &mut Encoder,
    source: &G::Value,
    input: &G,
    default: Option<DefaultGenerator<G::Value>>,
) -> Option<()> {
    if choices.is_content {
        (default?.encode)(source, choices)
    } else {
        input.__encode(source, choices)
    }
}

/// Draws without the limits that keep `any()` from false alarms.
pub(crate) fn draw_content<T>(rng: &mut Rng, default: Option<DefaultGenerator<T>>) -> T {
    let Some(DefaultGenerator { draw, .. }) = default else { Skip::Filter.raise() };
    let was_content = std::mem::replace(&mut rng.is_content, true);
    rng.open_group();
    let value = draw(rng);
    rng.close();
    rng.is_content = was_content;
    value
}

/// A derived type's field with a generator of its own. In content, that serves where it can.
pub fn draw_field<G: Generator>(
    rng: &mut Rng,
    own: G,
    default: Option<DefaultGenerator<G::Value>>,
) -> G::Value {
    if !rng.is_content {
        return rng.draw(own);
    }
    rng.open_group();
    let value = if rng.pick(2) == 0 { rng.draw(own) } else { draw_content(rng, default) };
    rng.close();
    value
}

/// The way back from [`draw_field`].
pub fn encode_field<G: Generator>(
    choices: &mut Encoder,
    field: &G::Value,
    own: G,
    default: Option<DefaultGenerator<G::Value>>,
) -> Option<()> {
    if !choices.is_content {
        return choices.drawn(&own, field);
    }
    choices.group(&mut |it| it.integer(0).and(it.drawn(&own, field))).or_else(|| {
        let encode = default?.encode;
        choices.group(&mut |it| it.integer(1).and(it.group(&mut |it| encode(field, it))))
    })
}
