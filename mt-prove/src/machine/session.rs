//! Runs a relation: its set-up once, and then its case for each way through the forks.

use super::memory::Memory;
use super::path::Path;
use super::record::{Ending, Record};
use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Stop};
use crate::facts::Known;
use crate::llvm::{Size, Symbol};
use crate::terms::Term;
use crate::unknown::{Result, unknown};

impl<'a> Machine<'a> {
    /// Calls the engine's `start` on a registration.
    pub fn set_up(&mut self, start: Symbol<'a>, registration: Symbol<'a>) -> Result<()> {
        let [start, registration] =
            [start, registration].map(|it| self.context.globals.address(it.module, it.name));
        let state = self.new_state(Term::TRUE, Memory::default());
        self.run(state, start?, &[(registration?.into(), Size::POINTER)])?;
        let Some(event) = self.record.events.first() else {
            return if self.harness.is_some() {
                Ok(())
            } else {
                unknown("the set-up does not finish")
            };
        };
        let reason = if let Ending::Unknown(reason) = &event.ending {
            &reason.0
        } else {
            "the set-up fails"
        };
        unknown(self.context.lines.placed(reason, &event.stack))
    }

    /// Runs the case with the present forks.
    pub fn case(&mut self) -> Result<Record<'a>> {
        let terms = self.terms;
        self.record.overflows = self.attempt(Term::TRUE, true)?;
        // A source whose transform overflows is still given to the function.
        let overflows = terms.any(self.record.overflows.iter().copied());
        if (self.context.may_hold)(overflows) {
            self.attempt(overflows, false)?;
        } else {
            self.record.overflows.clear();
        }
        Ok(std::mem::take(&mut self.record))
    }

    /// Goes on to the next way through the forks, if there is one.
    pub fn advance(&mut self) -> bool {
        self.forks.advance()
    }

    /// Returns when a transform overflows.
    fn attempt(&mut self, cases: Term, derives: bool) -> Result<Vec<Term>> {
        let harness = self.harness.clone().expect("the set-up has run");
        self.context.abstraction.clear();
        self.allocations.truncate(harness.allocations);
        self.filled = 0;
        let (state, [run, subject]) = (self.new_state(cases, harness.memory), harness.run);
        let arguments = [
            (subject.into(), Size::POINTER),
            (Value::of(self.terms.int(derives.into())), Size::scalar(1)),
        ];
        self.run(state, run, &arguments)?;
        let overflowed =
            self.unwinding.drain(..).filter(|state| state.thrown.is_some_and(|it| it.is_overflow));
        Ok(overflowed.map(|state| state.path.reach()).collect())
    }

    pub(super) fn new_state(&self, cases: Term, memory: Memory) -> State<'a> {
        State::new(Path::new(Known::nothing(self.context.abstraction), cases), memory)
    }

    fn run(
        &mut self,
        mut state: State<'a>,
        function: Scalar,
        arguments: &[(Value, Size)],
    ) -> Result<()> {
        match self.call(&mut state, function, arguments, Size::VOID) {
            Err(Stop::Aborted(reason)) => Err(reason),
            Ok(_) | Err(Stop::Ended) => Ok(()),
        }
    }
}
