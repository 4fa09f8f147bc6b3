//! Branches, early exits, loops and calls.

use std::rc::Rc;
use std::time::Instant;

use super::record::{Decision, Ending};
use super::state::{Flow, Run, State, Stop};
use super::value::Value;
use crate::ir::{Body, Branch, Expr, Label, Slot};
use crate::source::FunctionId;
use crate::terms::Term;
use crate::types::Ty;
use crate::unknown::unknown;

/// The most rounds of a loop whose end does not depend on the input.
const MAX_ROUNDS: usize = 10_000;

/// Keeps the formula within memory.
const MAX_TERMS: usize = 2_000_000;

impl Run<'_> {
    pub fn branch(&mut self, [condition, yes, no]: &[Expr; 3], shown: Option<&Branch>) -> Flow {
        let (terms, condition) = (self.terms, self.eval(condition)?.scalar()?);
        if let Some(branch @ (Branch::Condition(Some(_)) | Branch::Arm(Some(_)))) = shown {
            let (branch, step, reached) = (branch.clone(), self.step, self.live());
            self.record.decisions.push(Decision { branch, step, reached, condition });
        }
        if let Some(truth) = terms.as_truth(condition) {
            return self.eval(if truth { yes } else { no });
        }
        let (before, pending) = (self.state.clone(), self.pending());
        let yes = self.side(before.clone(), condition, yes)?;
        let no = self.side(before.clone(), terms.not(condition), no)?;
        let value = match (yes, no) {
            (Some(yes), Some(no)) => self.join(condition, yes, no),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => return Err(Stop::Dead),
        };
        Ok(self.resume(value, before.path, pending))
    }

    fn side(&mut self, from: State, condition: Term, body: &Expr) -> Flow<Option<(State, Value)>> {
        self.state = State { path: self.terms.and(from.path, condition), ..from };
        if self.terms.as_truth(self.state.path) == Some(false) {
            return Ok(None);
        }
        self.outcome(body)
    }

    /// `None` if no input gets to the end of it.
    fn outcome(&mut self, body: &Expr) -> Flow<Option<(State, Value)>> {
        match self.eval(body) {
            Ok(value) => Ok(Some((self.state.clone(), value))),
            Err(Stop::Dead) => Ok(None),
            Err(unknown) => Err(unknown),
        }
    }

    fn join(&self, condition: Term, yes: (State, Value), no: (State, Value)) -> (State, Value) {
        let (terms, pairs) = (self.terms, yes.0.memory.iter().zip(&no.0.memory));
        let memory = pairs.map(|(a, b)| a.merge(terms, condition, b)).collect();
        let state = State { memory, path: terms.or(yes.0.path, no.0.path) };
        (state, yes.1.merge(terms, condition, &no.1))
    }

    /// Goes on after a construct. If nothing has left for a label outside it, all that came in is here.
    fn resume(&mut self, (state, value): (State, Value), entry: Term, pending: usize) -> Value {
        let path = if self.pending() == pending { entry } else { state.path };
        self.state = State { path, ..state };
        value
    }

    fn pending(&self) -> usize {
        self.exits.iter().map(|(_, states)| states.len()).sum()
    }

    pub fn labeled(&mut self, label: Label, body: &Expr) -> Flow {
        let (entry, pending) = (self.state.path, self.pending());
        self.exits.push((label, Vec::new()));
        let last = self.outcome(body);
        let (_, early) = self.exits.pop().expect("it was pushed above");
        let ends = early.into_iter().chain(last?).rev();
        let joined = ends.reduce(|later, first| self.join(first.0.path, first, later));
        Ok(self.resume(joined.ok_or(Stop::Dead)?, entry, pending))
    }

    pub fn exit(&mut self, label: Label, value: &Expr) -> Flow {
        let value = self.eval(value)?;
        let target = self.exits.iter_mut().rfind(|(own, _)| *own == label);
        target.expect("an exit is within its label").1.push((self.state.clone(), value));
        Err(Stop::Dead)
    }

    /// Unrolls a loop until no input goes on. It stands right within the label that ends it.
    pub fn repeat(&mut self, count: Option<&(Slot, Box<Expr>)>, body: &Expr) -> Flow {
        let (terms, bound) = (self.terms, self.machine.limits.rounds);
        let count = match count {
            Some((slot, count)) => Some((self.frame().base + slot, self.eval(count)?.scalar()?)),
            None => None,
        };
        let surely_ends = count.is_some_and(|(_, count)| {
            terms.as_number(count).is_some() || terms.interval(count).max <= bound.into()
        });
        let (mut previous, mut uncertain) = (self.state.path, 0);
        for round in 0..MAX_ROUNDS.max(bound + 1) {
            self.within_resources()?;
            if let Some((address, count)) = count {
                self.state.memory[address] = Value::Scalar(terms.number(round));
                self.leave_unless(terms.less(terms.number(round), count))?;
            }
            if !surely_ends && std::mem::replace(&mut previous, self.state.path) != previous {
                uncertain += 1;
                self.require_reachable()?;
            }
            if uncertain > bound {
                break;
            }
            self.eval(body)?;
        }
        self.end(Ending::Limit("a loop"), &None)
    }

    fn leave_unless(&mut self, condition: Term) -> Flow<()> {
        let (terms, path) = (self.terms, self.state.path);
        if terms.as_truth(condition) != Some(true) {
            let leaving = State { path: terms.and_not(path, condition), ..self.state.clone() };
            self.exits.last_mut().expect("a loop has a label").1.push((leaving, Value::unit()));
        }
        self.state.path = terms.and(path, condition);
        if terms.as_truth(self.state.path) == Some(false) { Err(Stop::Dead) } else { Ok(()) }
    }

    pub fn call(&mut self, function: FunctionId, generics: &[Ty], arguments: Vec<Value>) -> Flow {
        let program = self.machine.program;
        let body = program.function(function, generics.iter().map(|ty| self.ty(ty)).collect())?;
        if !program.krate.function(function).module.is_model() {
            self.within_resources()?;
            let depth = self.depth_of(&body);
            if depth > 0 {
                self.require_reachable()?;
            }
            if depth > self.machine.limits.rounds {
                return self.end(Ending::Limit("a recursion"), &None);
            }
        }
        self.in_frame(&body, arguments, &body.expr)
    }

    pub fn depth_of(&self, body: &Rc<Body>) -> usize {
        self.frames.iter().filter(|frame| Rc::ptr_eq(&frame.body, body)).count()
    }

    fn require_reachable(&mut self) -> Flow<()> {
        let live = self.live();
        if (self.machine.may_hold)(live) { Ok(()) } else { Err(Stop::Dead) }
    }

    fn within_resources(&self) -> Flow<()> {
        if Instant::now() > self.machine.deadline {
            unknown("the time ran out while this was unrolled; see `--timeout`")?;
        }
        if self.terms.len() > MAX_TERMS {
            unknown("the formula grew too large while this was unrolled")?;
        }
        Ok(())
    }
}
