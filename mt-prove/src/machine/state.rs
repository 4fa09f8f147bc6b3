//! Where some of the cases have come to, and how several such states become one.

use super::memory::Memory;
use super::path::Path;
use super::scalar::Scalar;
use super::value::Value;
use crate::terms::Term;

#[derive(Clone)]
pub(super) struct State<'a> {
    pub path: Path<'a>,
    pub memory: Memory,
    /// Those of the innermost call.
    pub registers: Vec<Value>,
    /// The part of the case that is running, as the engine numbers them.
    pub step: Term,
    /// What it is unwinding with.
    pub thrown: Option<Thrown>,
}

#[derive(Clone, Copy)]
pub(super) struct Thrown {
    pub payload: [Scalar; 2],
    /// Whether it is the skip of a case whose transform has overflowed.
    pub is_overflow: bool,
}

impl<'a> State<'a> {
    pub fn new(path: Path<'a>, memory: Memory) -> Self {
        Self { path, memory, registers: Vec::new(), step: Term::ZERO, thrown: None }
    }

    /// Leaves one behind that has no memory, and is only to be overwritten.
    pub fn take(&mut self) -> Self {
        let empty = Self::new(Path::new(self.path.known, Term::FALSE), Memory::default());
        std::mem::replace(self, empty)
    }

    /// Those that parted last are merged first. Only the `live` registers keep their values.
    pub fn merged(mut states: Vec<Self>, live: &[usize]) -> Option<Self> {
        states.sort_by(|a, b| a.path.branches().cmp(b.path.branches()));
        let shared =
            |states: &[Self], at: usize| states[at - 1].path.shared_branches(&states[at].path);
        while let Some(at) = (1..states.len()).max_by_key(|&at| shared(&states, at)) {
            let other = states.remove(at);
            states[at - 1].merge(other, live);
        }
        states.pop()
    }

    fn merge(&mut self, other: Self, live: &[usize]) {
        let (terms, is_own) = (self.path.known.terms, self.path.merge(other.path));
        self.memory.merge(terms, is_own, other.memory);
        self.step = terms.choose(is_own, self.step, other.step);
        for &register in live {
            let (own, theirs) = (&self.registers[register], &other.registers[register]);
            self.registers[register] = Value::choose(terms, is_own, own, theirs);
        }
    }
}
