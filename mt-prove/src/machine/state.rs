//! The machine's state, its frames, and the events that end a case.

use std::rc::Rc;
use std::time::Instant;

use super::forks::Forks;
use super::record::{Draw, Ending, Event, Record};
use super::value::Value;
use crate::ir::{Body, Expr, Label, Step};
use crate::lower::Program;
use crate::request::Limits;
use crate::terms::{Term, Terms};
use crate::types::Ty;
use crate::unknown::{At, Result, Unknown};

pub(crate) struct Machine<'a> {
    pub program: &'a Program<'a>,
    pub terms: &'a Terms,
    pub limits: &'a Limits,
    pub deadline: Instant,
    pub forks: &'a mut Forks,
    /// Whether a formula may hold. It must answer alike each time, so that the forks stay the same.
    pub may_hold: &'a mut dyn FnMut(Term) -> bool,
}

/// One run of the machine.
pub(super) struct Run<'a> {
    pub machine: Machine<'a>,
    pub terms: &'a Terms,
    pub record: Record,
    pub state: State,
    pub frames: Vec<Frame>,
    /// The labels that are open, each with the states that have left for it.
    pub exits: Vec<(Label, Vec<(State, Value)>)>,
    pub step: Step,
    /// The innermost call in the user's code.
    pub site: At,
    pub variables: usize,
}

#[derive(Clone)]
pub(super) struct State {
    pub memory: Vec<Value>,
    /// When this point is reached, given that its frame is, and that nothing has ended the case.
    pub path: Term,
}

pub(super) struct Frame {
    pub body: Rc<Body>,
    /// The address of its first slot.
    pub base: usize,
    /// When it is reached. Kept out of the path, so that equal calls give equal terms.
    pub reached: Term,
}

pub(super) enum Stop {
    /// No input goes on from here.
    Dead,
    Unknown(Unknown),
}

pub(super) type Flow<T = Value> = Result<T, Stop>;

impl From<Unknown> for Stop {
    fn from(reason: Unknown) -> Self {
        Self::Unknown(reason)
    }
}

impl Machine<'_> {
    pub fn run(self, body: &Rc<Body>, arguments: Vec<Value>) -> Result<Record> {
        let (terms, always) = (self.terms, self.terms.truth(true));
        let (events, notes, decisions, draws, texts) = Default::default();
        let mut run = Run {
            machine: self,
            terms,
            record: Record {
                completes: always,
                value: Value::Unset,
                events,
                notes,
                decisions,
                draws,
                texts,
                has_lengths: false,
                has_permutation: false,
                is_transposed: false,
                longest: None,
            },
            state: State { memory: Vec::new(), path: always },
            frames: Vec::new(),
            exits: Vec::new(),
            step: Step::Function(0),
            site: None,
            variables: 0,
        };
        match run.in_frame(body, arguments, &body.expr) {
            Ok(value) => run.record.value = value,
            Err(Stop::Dead) => run.record.completes = terms.truth(false),
            Err(Stop::Unknown(reason)) => return Err(reason),
        }
        Ok(run.record)
    }
}

impl Run<'_> {
    /// Runs `expr` in a new frame, whose first slots hold `values`.
    pub fn in_frame(&mut self, body: &Rc<Body>, mut values: Vec<Value>, expr: &Expr) -> Flow {
        let (base, path, reached) = (self.state.memory.len(), self.state.path, self.reached());
        values.resize(body.slots, Value::Unset);
        self.state.memory.append(&mut values);
        self.state.path = self.terms.truth(true);
        self.frames.push(Frame { body: Rc::clone(body), base, reached });
        let result = self.eval(expr);
        self.frames.pop();
        self.state.memory.truncate(base);
        self.state.path = path;
        result
    }

    pub fn frame(&self) -> &Frame {
        self.frames.last().expect("code runs in a frame")
    }

    pub fn ty(&self, ty: &Ty) -> Ty {
        self.frame().body.types.finish(ty)
    }

    /// When this point is reached, unless the case has ended.
    pub fn reached(&self) -> Term {
        let path = self.state.path;
        self.frames.last().map_or(path, |frame| self.terms.and(frame.reached, path))
    }

    /// When this point is reached by a case that is still running.
    pub fn live(&self) -> Term {
        self.terms.and(self.record.completes, self.reached())
    }

    /// Ends the case for the inputs that are here and meet the condition.
    pub fn end_if(&mut self, condition: Term, ending: Ending, at: &At) -> Flow<()> {
        let (terms, completes) = (self.terms, self.record.completes);
        let happens = terms.and(self.reached(), condition);
        if terms.as_truth(happens) != Some(false) {
            let (when, at) =
                (terms.and(completes, happens), at.clone().or_else(|| self.site.clone()));
            self.record.events.push(Event { ending, when, step: self.blamed_step(), at });
            self.record.completes = terms.and_not(completes, happens);
        }
        if terms.as_truth(condition) == Some(true) { Err(Stop::Dead) } else { Ok(()) }
    }

    pub fn end<T>(&mut self, ending: Ending, at: &At) -> Flow<T> {
        self.end_if(self.terms.truth(true), ending, at)?;
        Err(Stop::Dead)
    }

    pub fn draw(&mut self, draw: Draw) {
        self.record.draws.push((self.reached(), draw));
    }

    /// Runs `inner` for a call or a construct at `at`, which is blamed for what has no place itself.
    pub fn at(&mut self, at: &At, inner: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = at.is_some().then(|| std::mem::replace(&mut self.site, at.clone()));
        let result = inner(self).map_err(|stop| match stop {
            Stop::Unknown(reason) => Stop::Unknown(reason.at(at)),
            Stop::Dead => Stop::Dead,
        });
        self.site = outer.unwrap_or_else(|| self.site.take());
        result
    }
}
