//! Calls of functions.

use super::allocation::SPILL_BYTES;
use super::builtin::Builtin;
use super::globals::{Code, Kind};
use super::record::Site;
use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress};
use crate::llvm::Size;
use crate::terms::Term;
use crate::unknown::Unknown;

const NO_FUNCTION: &str = "undefined behaviour: a call of what is no function";

/// The arguments of a call, each with its size.
pub(super) type Arguments = [(Value, Size)];

impl<'a> Machine<'a> {
    pub(super) fn call(
        &mut self,
        state: &mut State<'a>,
        callee: Scalar,
        arguments: &Arguments,
        returns: Size,
    ) -> Progress<Value> {
        let terms = self.terms;
        let is_function = terms
            .and(terms.less(callee.object, Term::ZERO), terms.equal(callee.number, Term::ZERO));
        let is_none = terms.or(callee.undefined, terms.not(is_function));
        self.give_up_if(state, is_none, NO_FUNCTION)?;
        self.for_each_value(state, callee.object, &mut |this, state, object| {
            if object >= 0 {
                return this.give_up(state, Unknown(NO_FUNCTION.into()));
            }
            let globals = this.context.globals;
            let global = globals.get(object);
            let code = match &global.kind {
                Kind::Builtin(Builtin::Intrinsic) => {
                    return this.intrinsic(state, &global.path, arguments, returns);
                }
                Kind::Builtin(Builtin::Runtime(function)) => {
                    return this.runtime(state, *function, arguments);
                }
                Kind::Builtin(Builtin::Hook(hook)) => return this.hook(state, *hook, arguments),
                Kind::Function(symbol, code) => code.get_or_init(|| globals.code(*symbol)).as_ref(),
                Kind::Opaque(reason, _) => Err(reason),
                Kind::Constant(_) => return this.give_up(state, Unknown(NO_FUNCTION.into())),
            };
            match code {
                Ok(code)
                    if code.function.parameters.iter().eq(arguments.iter().map(|it| &it.1))
                        && code.function.returns == returns =>
                {
                    this.enter(state, code, arguments)
                }
                Ok(_) => this.give_up(
                    state,
                    Unknown::unsupported(format!("a call of `{}` with other types", global.path)),
                ),
                Err(reason) => this.give_up(state, reason.clone()),
            }
        })
    }

    fn enter(
        &mut self,
        state: &mut State<'a>,
        code: &Code<'a>,
        arguments: &Arguments,
    ) -> Progress<Value> {
        self.bound(state, code.depth.get(), "a recursion")?;
        // The last register is for the result.
        let mut registers = vec![Value::UNDEFINED; code.function.registers + 1];
        registers.iter_mut().zip(arguments).for_each(|(own, (value, _))| *own = value.clone());
        let callers = std::mem::replace(&mut state.registers, registers);
        let (first, bytes, unwinding) =
            (self.allocations.len(), self.stack_bytes, self.unwinding.len());

        code.depth.set(code.depth.get() + 1);
        self.stack.push(Site { function: code.symbol, debug: None });
        let spills = self.grow_stack(state, SPILL_BYTES * code.function.registers);
        let returned = spills.and_then(|()| self.explore(state.take(), code, 0));
        self.stack.pop();
        code.depth.set(code.depth.get() - 1);
        self.stack_bytes = bytes;

        // A function makes all its variables before it calls another.
        let variables = first + 1..=first + code.function.variables;
        for unwound in &mut self.unwinding[unwinding..] {
            variables.clone().for_each(|object| unwound.memory.remove(object));
            unwound.registers = callers.clone();
        }
        *state = returned?;
        variables.for_each(|object| state.memory.remove(object));
        Ok(std::mem::replace(&mut state.registers, callers).pop().unwrap_or(Value::UNDEFINED))
    }
}
