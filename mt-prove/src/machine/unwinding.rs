//! Panics, and `catch_unwind`.
//!
//! A panic that nothing can catch ends its case where it happens. Any other unwinds, as a skip does.

use super::cells::Cells;
use super::hooks::{Harness, NOTHING};
use super::state::State;
use super::value::{Scalar, Value};
use super::{Machine, Step, Stop, ended};
use crate::llvm::{POINTER_BYTES, Size};
use crate::terms::{Interval, Term};
use crate::unknown::Unknown;

/// The one caller of the panic handler whose panics unwind.
const UNWINDING_PANIC: &str = "core::panicking::panic_fmt";

/// No payload of a panic with a message, or of a skip, has more bytes.
const MAX_PAYLOAD: u8 = 32;

impl<'a> Machine<'a> {
    /// `info` is null for a panic whose payload is not a message.
    pub(super) fn panic(&mut self, state: &mut State<'a>, info: Scalar) -> Step<Value> {
        if self.catchers > 0 && info.object == Term::ZERO {
            return self.give_up(state, Unknown::unsupported("catching a panic without a message"));
        } else if self.catchers > 0
            && self.stack.last().is_some_and(|it| it.function.path() == UNWINDING_PANIC)
        {
            self.unwinding.push(state.take());
            return Err(Stop::Ended);
        }
        let Some(Harness { blame: [blame, site], .. }) = self.harness else {
            return self.give_up(state, Unknown("the set-up panics".into()));
        };
        // The engine says what it means for the case.
        let arguments = [site, Scalar::of(state.step), info].map(|it| (it.into(), Size::POINTER));
        let catchers = std::mem::take(&mut self.catchers);
        let result = self.call(state, blame, &arguments, NOTHING);
        self.catchers = catchers;
        result.and(Err(Stop::Ended))
    }

    /// Calls `body`, and then `handler` where that unwinds. Returns whether it did.
    pub(super) fn catch(
        &mut self,
        state: &mut State<'a>,
        [body, data, handler]: [Scalar; 3],
    ) -> Step<Value> {
        let (start, before, registers) =
            (state.path.clone(), self.unwinding.len(), state.registers.len());
        let arguments = [data, Scalar::of(Term::ZERO)].map(|it| (Value::from(it), Size::POINTER));
        self.catchers += 1;
        let returned = self.call(state, body, &arguments[..1], NOTHING);
        self.catchers -= 1;
        if self.unwinding.len() == before {
            return returned.map(|_| Value::of(Term::ZERO));
        }

        let mut ends = Vec::new();
        let mut end = |mut own: State<'a>, has_unwound| {
            own.path = start.narrowed_to(&own.path);
            own.registers.push(Value::of(has_unwound));
            ends.push(State { has_overflowed: false, ..own });
        };
        ended(returned.map(|_| end(state.take(), Term::ZERO)))?;
        for mut caught in self.unwinding.split_off(before) {
            ended(
                self.call(&mut caught, handler, &arguments, NOTHING)
                    .map(|_| end(caught, Term::ONE)),
            )?;
        }
        *state = State::merged(ends, &[registers]).ok_or(Stop::Ended)?;
        state.path.rejoin(start.branches().len());
        Ok(state.registers.pop().unwrap_or(Value::UNDEFINED))
    }

    /// A `Box<dyn Any>` that can be dropped, but not looked into.
    pub(super) fn payload(&mut self, state: &mut State<'a>) -> Step<Value> {
        let (terms, word) = (self.terms, self.terms.size(POINTER_BYTES));
        let len = self.unspecified(Interval::new(1, MAX_PAYLOAD));
        let type_id = self.context.globals.opaque("looking into a caught panic is not supported");
        let words = |words: &[Scalar]| {
            let mut cells = Cells::undefined(words.len() * POINTER_BYTES);
            for (index, word) in words.iter().enumerate() {
                cells.write(index * POINTER_BYTES, Cells::of_scalar(*word, POINTER_BYTES));
            }
            cells
        };
        let vtable = words(&[Scalar::of(Term::ZERO), Scalar::of(len), Scalar::of(word), type_id]);
        let vtable = self.allocate(state, terms.size(vtable.len), word, |_| vtable)?;
        Ok(words(&[self.allocate(state, len, word, Cells::undefined)?, vtable]).into())
    }
}
