//! Branches and loops.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::globals::Code;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress, Stop, ended};
use crate::llvm::{Block, Edge, Exit, Operand, Origin};
use crate::terms::Term;
use crate::unknown::Unknown;

/// So many rounds of a loop or a recursion run before the solver is asked whether they can.
const FREE_ROUNDS: usize = 4;

/// The rank of the states that have returned.
const RETURNED: usize = usize::MAX;

/// The states of a call that wait their turn.
#[derive(Default)]
struct Agenda<'a> {
    /// By rank: the block, whether they come to it by a backward edge, and the states.
    waiting: BTreeMap<usize, (usize, bool, Vec<State<'a>>)>,
    /// For the head of a loop: its rounds that some cases have left, and how many states then waited.
    loops: FxHashMap<usize, (usize, usize)>,
}

impl<'a> Machine<'a> {
    /// Runs from a block until the function returns.
    pub(super) fn explore(
        &mut self,
        state: State<'a>,
        code: &Code<'a>,
        block: usize,
    ) -> Progress<State<'a>> {
        let (branches, result) = (state.path.branches().len(), [code.function.registers]);
        let mut agenda = Agenda::default();
        agenda.add(0, block, false, state);
        while let Some((rank, (index, is_backward, states))) = agenda.waiting.pop_first() {
            let block = &code.function.blocks[index];
            let live = if rank == RETURNED { &result[..] } else { &block.live };
            let Some(mut state) = State::merged(states, live) else { continue };
            if agenda.waiting.is_empty() {
                state.path.rejoin(branches);
            }
            if rank == RETURNED {
                return Ok(state);
            }
            let rounds = agenda.count_round(index, block, is_backward);
            let result = self
                .bound(&state, rounds, "a loop")
                .and_then(|()| self.block(state, code, block, &mut agenda));
            ended(result)?;
        }
        Err(Stop::Ended)
    }

    pub(super) fn bound(&mut self, state: &State<'a>, rounds: usize, what: &str) -> Progress<()> {
        let most = self.context.limits.rounds;
        if rounds > most {
            let reason = format!("{what} can go past the bound of {most}; see `--unroll`");
            return self.give_up(state, Unknown(reason));
        }
        let is_possible = rounds <= FREE_ROUNDS || (self.context.may_hold)(state.path.reach());
        if is_possible { Ok(()) } else { Err(Stop::Ended) }
    }

    fn block(
        &mut self,
        mut state: State<'a>,
        code: &Code<'a>,
        block: &Block,
        agenda: &mut Agenda<'a>,
    ) -> Progress<()> {
        self.check_limits()?;
        for instruction in &block.instructions {
            self.move_to(instruction.debug);
            let value = self.execute(&mut state, code, &instruction.operation)?;
            if let Some(result) = instruction.result {
                state.registers[result] = value;
            }
        }
        self.move_to(block.debug);
        match &block.exit {
            Exit::Jump(edge) => self.follow(state, code, edge, agenda),
            Exit::Switch { value, numbers, edges } => {
                self.switch(state, code, block.origin, (*value, numbers, edges), agenda)?
            }
            Exit::Return(value) => {
                state.registers[code.function.registers] =
                    value.map_or(Value::UNDEFINED, |it| state.value(code, it));
                agenda.add(RETURNED, 0, false, state);
            }
            Exit::Resume => self.unwinding.push(state),
            Exit::Stop(reason) => return self.give_up(&state, reason.clone()),
        }
        Ok(())
    }

    fn move_to(&mut self, debug: Option<u32>) {
        if let Some(site) = self.stack.last_mut().filter(|_| debug.is_some()) {
            site.debug = debug;
        }
    }

    fn switch(
        &mut self,
        mut state: State<'a>,
        code: &Code<'a>,
        origin: Origin,
        (operand, numbers, edges): (Operand, &[i128], &[Edge]),
        agenda: &mut Agenda<'a>,
    ) -> Progress<()> {
        let (terms, value) = (self.terms, state.scalar(code, operand));
        let value = self.integer(&mut state, value)?;
        let known = state.path.known;
        let mut conditions: Vec<Term> = numbers
            .iter()
            .map(|&it| super::integers::equal(known, operand.size.bits, value, terms.int(it)))
            .collect();
        conditions.push(terms.not(terms.any(conditions.iter().copied())));

        let mut ways: Vec<(&Edge, Term)> = Vec::new();
        for (edge, condition) in edges.iter().zip(conditions).filter(|&(_, it)| known.allows(it)) {
            match ways.iter_mut().find(|(other, _)| other.target == edge.target) {
                Some((_, others)) => *others = terms.or(*others, condition),
                None => ways.push((edge, condition)),
            }
        }
        // A way that cannot return runs at once, and leaves no trace in the branches of the others.
        let never_returns = |edge: &Edge| code.function.blocks[edge.target].never_returns;
        if ways.iter().any(|(edge, _)| !never_returns(edge)) {
            for (edge, condition) in ways.extract_if(.., |(edge, _)| never_returns(edge)) {
                let mut failing = state.clone();
                failing.path.branch(condition);
                self.run_to_end(failing, code, edge)?;
                state.path.exclude(condition);
            }
        }
        let (count, mut state) = (ways.len(), Some(state));
        for (index, (edge, condition)) in ways.into_iter().enumerate() {
            let Some(mut own) = (if index + 1 == count { state.take() } else { state.clone() })
            else {
                break;
            };
            if count > 1 {
                own.path.branch(condition);
            }
            if origin != Origin::Implicit {
                let truth = (origin == Origin::If).then_some(edge.target == edges[0].target);
                self.note_decision(&own, code, edge, truth);
            }
            self.follow(own, code, edge, agenda);
        }
        Ok(())
    }

    fn follow(
        &mut self,
        mut state: State<'a>,
        code: &Code<'a>,
        edge: &Edge,
        agenda: &mut Agenda<'a>,
    ) {
        state.take_moves(code, edge);
        agenda.add(edge.rank, edge.target, edge.is_backward, state);
    }

    /// Runs a state to its end, along an edge from which it cannot return.
    pub(super) fn run_to_end(
        &mut self,
        mut state: State<'a>,
        code: &Code<'a>,
        edge: &Edge,
    ) -> Progress<()> {
        let site = self.stack.last().and_then(|site| site.debug);
        state.take_moves(code, edge);
        let result = self.explore(state, code, edge.target);
        self.move_to(site);
        ended(result.and_then(|state| {
            self.give_up(&state, Unknown::unsupported("returning from a landing pad"))
        }))
    }
}

impl<'a> Agenda<'a> {
    fn add(&mut self, rank: usize, block: usize, is_backward: bool, state: State<'a>) {
        self.waiting.entry(rank).or_insert((block, is_backward, Vec::new())).2.push(state);
    }

    /// How many rounds of the block's loop some cases have left, if they have left the latest.
    /// Otherwise 0: a loop whose rounds do not depend on the input runs to its end.
    fn count_round(&mut self, index: usize, block: &Block, is_backward: bool) -> usize {
        if !block.is_loop_head {
            return 0;
        }
        let waiting = self.waiting.values().map(|(.., states)| states.len()).sum();
        let (rounds, before) = self.loops.entry(index).or_default();
        let was_left = is_backward && waiting > *before;
        (*rounds, *before) =
            (if is_backward { *rounds + usize::from(was_left) } else { 0 }, waiting);
        if was_left { *rounds } else { 0 }
    }
}
