//! Keeps a transform's overflow, which skips the case, from hiding a panic of the function.

use super::record::Event;
use super::state::{Flow, Run, Stop};
use super::value::Value;
use crate::ir::{Expr, Step};

impl Run<'_> {
    /// Where the derivation overflows, the case is skipped only once the call has returned.
    pub fn derive_then_call(&mut self, [derivation, call]: &[Expr; 2]) -> Flow {
        let (terms, state) = (self.terms, self.state.clone());
        let (entered, first_event) = (self.record.completes, self.record.events.len());
        let derived = match self.eval(derivation) {
            Ok(_) => self.record.completes,
            Err(Stop::Dead) => {
                self.state = state;
                terms.truth(false)
            }
            Err(unknown) => return Err(unknown),
        };
        let events = self.record.events.split_off(first_event);
        let (overflows, others): (Vec<_>, Vec<_>) =
            events.into_iter().partition(Event::is_transform_overflow);
        self.record.completes = terms.and_not(entered, terms.any(others.iter().map(|it| it.when)));
        self.record.events.extend(others);

        self.eval(call)?;
        let returned = self.record.completes;
        let skip = |overflow: Event| Event { when: terms.and(overflow.when, returned), ..overflow };
        self.record.events.extend(overflows.into_iter().map(skip));
        self.record.completes = terms.and(derived, returned);
        if terms.as_truth(derived) == Some(false) { Err(Stop::Dead) } else { Ok(Value::unit()) }
    }

    /// The step that a panic here belongs to. Within a transform, the test goes by its location.
    pub fn blamed_step(&self) -> Step {
        let Step::Transform(subject) = self.step else { return self.step };
        let krate = self.machine.program.krate;
        for id in self.frames.iter().rev().map_while(|frame| frame.body.function) {
            if krate.is_written_in(id, subject) {
                return Step::FunctionInTransform;
            }
            // Any function of the standard library may give its caller's location.
            let function = krate.function(id);
            if !function.tracks_caller && !function.module.is_model() {
                break;
            }
        }
        self.step
    }
}
