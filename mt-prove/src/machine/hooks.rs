//! What the engine asks of the prover. `mt_protocol::proving` says what each hook means.

use mt_protocol::proving::Hook;

use super::calls::Arguments;
use super::memory::Memory;
use super::record::{Ending, Input, Role};
use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress, Stop};
use crate::terms::Term;
use crate::unknown::Unknown;

const OTHER_RELEASE: &str = "this release of mt-core asks for something new; upgrade cargo-mt";

/// A relation whose set-up has run.
#[derive(Clone)]
pub(super) struct Harness {
    pub memory: Memory,
    /// How many objects the set-up has made.
    pub allocations: usize,
    /// Each function, and its first argument.
    pub run: [Scalar; 2],
    pub blame: [Scalar; 2],
    sources: usize,
}

impl<'a> Machine<'a> {
    pub(super) fn hook(
        &mut self,
        state: &mut State<'a>,
        hook: Option<Hook>,
        arguments: &Arguments,
    ) -> Progress<Value> {
        let Some(hook) = hook else { return Err(other_release()) };
        match hook {
            Hook::IsSymbolic => return Ok(Value::of(Term::ONE)),
            Hook::Now => {}
            Hook::Parameter => {
                let name = self.text(state, arguments)?;
                self.parameters.push(name);
            }
            Hook::Explore => return self.hand_over(state, arguments),
            Hook::Enter => [state.step] = self.sizes(state, arguments, 0)?,
            Hook::Argument | Hook::Given => self.show(state, hook, arguments)?,
            Hook::Unwind => {
                let (payload, [is_overflow]) =
                    (self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 2)?);
                return self.for_each_value(state, is_overflow, &mut |this, state, is_overflow| {
                    this.throw(state, payload, is_overflow == 1)
                });
            }
            Hook::IsDeepest => {
                let depths = self.sizes(state, arguments, 0)?;
                return Ok(Value::of(self.is_deepest(state, depths)));
            }
            Hook::Discard => return Err(Stop::Ended),
            Hook::Held => return self.end(state, Ending::Held),
            Hook::Trivial => return self.end(state, Ending::Trivial),
            Hook::Violated => return self.end(state, Ending::Violated),
            Hook::Panicked => return self.end(state, Ending::Panicked),
            Hook::Mistaken => {
                return self
                    .text(state, arguments)
                    .and_then(|key| self.end(state, Ending::Mistaken(key)));
            }
            Hook::Unsupported => {
                return self
                    .text(state, arguments)
                    .and_then(|it| self.give_up(state, Unknown::unsupported(it)));
            }
            Hook::Variable
            | Hook::Fork
            | Hook::Length
            | Hook::Record
            | Hook::Open
            | Hook::Close => {
                let [position] = self.sizes(state, arguments, 0)?;
                return self.for_each_value(state, position, &mut |this, state, position| {
                    this.draw(state, hook, position, arguments).map(Value::of)
                });
            }
        }
        Ok(Value::UNDEFINED)
    }

    fn hand_over(&mut self, state: &mut State<'a>, arguments: &Arguments) -> Progress<Value> {
        let ([subject, run, site, blame], [sources]) =
            (self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 4)?);
        if state.path.reach() != Term::TRUE {
            return self.give_up(state, Unknown::unsupported("a set-up that depends on addresses"));
        }
        self.harness = Some(Harness {
            memory: state.memory.clone(),
            allocations: self.allocations.len(),
            run: [run, subject],
            blame: [blame, site],
            sources: self.terms.as_index(sources).ok_or_else(other_release)?,
        });
        Err(Stop::Ended)
    }

    fn show(&mut self, state: &mut State<'a>, hook: Hook, arguments: &Arguments) -> Progress<()> {
        let role = if hook == Hook::Given {
            Role::Named(self.text(state, arguments)?)
        } else {
            let numbers = self.sizes(state, arguments, 0)?.map(|it| self.terms.as_index(it));
            let ([Some(call), Some(position)], Some(harness)) = (numbers, &self.harness) else {
                return Ok(());
            };
            match (call.checked_sub(harness.sources), self.parameters.get(position)) {
                (Some(number), _) => Role::FollowUp { number, argument: position },
                (None, Some(name)) if call == 0 => Role::Named(name.clone()),
                (None, Some(name)) => Role::Named(format!("{name}_{}", call + 1)),
                (None, None) => return Ok(()),
            }
        };
        let ([address, vtable], memory) =
            (self.scalars(state, arguments, 2)?, state.memory.clone());
        self.record.inputs.push(Input { when: state.path.reach(), role, address, vtable, memory });
        Ok(())
    }

    /// The first argument, which is a `&'static str`.
    fn text(&mut self, state: &mut State<'a>, arguments: &Arguments) -> Progress<String> {
        let (terms, [address], [len]) =
            (self.terms, self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 1)?);
        let cells = self.read(state, address, terms.as_index(len).unwrap_or(0))?;
        let byte = |at| {
            terms
                .as_int(cells.slice(at, 1).scalar(terms, &|_| None).number)
                .map_or(b'?', |it| it as u8)
        };
        Ok(String::from_utf8_lossy(&Vec::from_iter((0..cells.len).map(byte))).into())
    }
}

pub(super) fn other_release() -> Stop {
    Stop::Aborted(Unknown(OTHER_RELEASE.into()))
}
