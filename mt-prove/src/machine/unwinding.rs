//! Panics, and `catch_unwind`.
//!
//! A panic that nothing can catch ends its case where it happens. Any other unwinds, as a skip does.

use super::cells::Cells;
use super::hooks::Harness;
use super::scalar::Scalar;
use super::state::{State, Thrown};
use super::value::Value;
use super::{Machine, Progress, Stop, ended};
use crate::llvm::{POINTER_BYTES, Size};
use crate::terms::Term;
use crate::unknown::Unknown;

/// The one caller of the panic handler whose panics unwind.
const UNWINDING_PANIC: &str = "core::panicking::panic_fmt";

impl<'a> Machine<'a> {
    /// Has the engine say what it means for the case. `info` is null for a panic without a message.
    pub(super) fn panic(&mut self, state: &mut State<'a>, info: Scalar) -> Progress<Value> {
        let Some(Harness { blame: [blame, site], .. }) = self.harness else {
            return self.give_up(state, Unknown("the set-up panics".into()));
        };
        let unwinds = || self.stack.last().is_some_and(|it| it.function.path() == UNWINDING_PANIC);
        let is_caught = self.catchers > 0 && unwinds();
        let [site, step, info] =
            [site, Scalar::of(state.step), info].map(|it| (it.into(), Size::POINTER));
        let arguments =
            [site, step, info, (Value::of(self.terms.int(is_caught.into())), Size::scalar(1))];
        // A panic within the panic's own handling is not caught.
        let catchers = std::mem::take(&mut self.catchers);
        let result = self.call(state, blame, &arguments, Size::VOID);
        self.catchers = catchers;
        result.and(Err(Stop::Ended))
    }

    /// Starts to unwind with a `Box<dyn Any>`.
    pub(super) fn throw(
        &mut self,
        state: &mut State<'a>,
        payload: [Scalar; 2],
        is_overflow: bool,
    ) -> Progress<Value> {
        self.unwinding
            .push(State { thrown: Some(Thrown { payload, is_overflow }), ..state.take() });
        Err(Stop::Ended)
    }

    /// Calls `body`, and then `handler` where that unwinds. Returns whether it did.
    pub(super) fn catch(
        &mut self,
        state: &mut State<'a>,
        [body, data, handler]: [Scalar; 3],
    ) -> Progress<Value> {
        let (start, before, registers) =
            (state.path.clone(), self.unwinding.len(), state.registers.len());
        // It may run in a destructor, on the way out of something else.
        let thrown = state.thrown;
        let arguments = [data, Scalar::of(Term::ZERO)].map(|it| (Value::from(it), Size::POINTER));
        self.catchers += 1;
        let returned = self.call(state, body, &arguments[..1], Size::VOID);
        self.catchers -= 1;
        if self.unwinding.len() == before {
            return returned.map(|_| Value::of(Term::ZERO));
        }

        let mut ends = Vec::new();
        let mut end = |mut own: State<'a>, has_unwound| {
            own.path = start.narrowed_to(&own.path);
            own.registers.push(Value::of(has_unwound));
            ends.push(State { thrown, ..own });
        };
        ended(returned.map(|_| end(state.take(), Term::ZERO)))?;
        for mut caught in self.unwinding.split_off(before) {
            ended(
                self.call(&mut caught, handler, &arguments, Size::VOID)
                    .map(|_| end(caught, Term::ONE)),
            )?;
        }
        *state = State::merged(ends, &[registers]).ok_or(Stop::Ended)?;
        state.path.rejoin(start.branches().len());
        Ok(state.registers.pop().unwrap_or(Value::UNDEFINED))
    }
}

impl State<'_> {
    /// The box that it is unwinding with.
    pub fn payload(&self) -> Value {
        let mut cells = Cells::undefined(2 * POINTER_BYTES);
        for (index, word) in self.thrown.iter().flat_map(|thrown| thrown.payload).enumerate() {
            cells.write(index * POINTER_BYTES, Cells::of_scalar(word, POINTER_BYTES));
        }
        cells.into()
    }
}
