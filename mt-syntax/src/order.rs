//! When each `given` is drawn and `assume` is asked, around the call on the source.
//!
//! All that does not need the source's output comes before that call. A case that is skipped then
//! costs no call, and an overflow in a transform is never blamed on the function.

use syn::Ident;

use crate::code::{Code, Marker};
use crate::keys::{Given, Keys};
use crate::tokens::mentions;

#[derive(Clone, Copy)]
pub enum Preparation<'a> {
    Given(&'a Given),
    Assume(&'a Code),
}

pub struct Order<'a> {
    pub before: Vec<Preparation<'a>>,
    pub after: Vec<Preparation<'a>>,
    /// Whether the follow-ups, too, are derived only after the call.
    pub waits: bool,
}

impl<'a> Order<'a> {
    /// `function` is the name of the one under test.
    pub fn of(keys: &'a Keys, function: &Ident) -> Self {
        let is_late = |code: &Code, late: &[&Given]| {
            code.wants(Marker::Output) || late.iter().any(|given| mentions(code, &given.name))
        };
        let (mut before, mut after, mut late) = (Vec::new(), Vec::new(), Vec::new());
        for given in &keys.given {
            if is_late(&given.generator, &late) {
                late.push(given);
                after.push(Preparation::Given(given));
            } else {
                before.push(Preparation::Given(given));
            }
        }
        if let Some(assume) = &keys.assume {
            if keys.given.iter().all(|given| !mentions(assume, &given.name)) {
                before.insert(0, Preparation::Assume(assume));
            } else if is_late(assume, &late) {
                after.push(Preparation::Assume(assume));
            } else {
                before.push(Preparation::Assume(assume));
            }
        }
        // Else the function's own overflow, in a transform that calls it, would pass for a skip.
        let follows_the_call = |code| is_late(code, &late) || mentions(code, function);
        let waits = !late.is_empty() || keys.derivations().any(follows_the_call);
        Self { before, after, waits }
    }
}
