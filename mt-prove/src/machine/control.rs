//! Calls, branches and loops.

use std::collections::BTreeMap;

use mt_protocol::proving::FIRST_CALL;
use rustc_hash::FxHashMap;

use super::allocation::SPILL_BYTES;
use super::builtin::Builtin;
use super::globals::{Code, Kind};
use super::record::{Decision, Site};
use super::state::State;
use super::value::{Scalar, Value};
use super::{Machine, Step, Stop, ended};
use crate::llvm::{Block, Edge, Exit, Metadata, Operand, Origin, Size};
use crate::terms::Term;
use crate::unknown::Unknown;

/// So many rounds of a loop or a recursion run before the solver is asked whether they can.
const FREE_ROUNDS: usize = 4;

/// Keeps the memory of a run to about a gigabyte.
const MAX_TERMS: usize = 2_000_000;
const MAX_NOTES: usize = 200_000;

/// Is in the name of the code that the attribute writes, which has the attribute's lines.
const GENERATED: &str = "__mt_";

/// The rank of the states that have returned.
const RETURNED: usize = usize::MAX;

/// The arguments of a call, each with its size.
pub(super) type Arguments = [(Value, Size)];

/// The states of a call that wait their turn.
#[derive(Default)]
struct Agenda<'a> {
    /// By rank: the block, whether they come to it by a backward edge, and the states.
    waiting: BTreeMap<usize, (usize, bool, Vec<State<'a>>)>,
    /// For the head of a loop: its rounds that some cases have left, and how many states then waited.
    loops: FxHashMap<usize, (usize, usize)>,
}

impl<'a> Machine<'a> {
    pub(super) fn call(
        &mut self,
        state: &mut State<'a>,
        callee: Scalar,
        arguments: &Arguments,
        returns: Size,
    ) -> Step<Value> {
        let terms = self.terms;
        let is_function = terms
            .and(terms.less(callee.object, Term::ZERO), terms.equal(callee.number, Term::ZERO));
        let is_none = terms.or(callee.undefined, terms.not(is_function));
        self.give_up_if(state, is_none, "undefined behaviour: a call of what is no function")?;
        self.for_each_value(state, callee.object, &mut |this, state, object| {
            if object >= 0 {
                return Err(Stop::Ended);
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
                Kind::Constant(_) => Err(&Unknown("undefined behaviour: a call of data".into())),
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
    ) -> Step<Value> {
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

    /// Runs from a block until the function returns.
    fn explore(&mut self, state: State<'a>, code: &Code<'a>, block: usize) -> Step<State<'a>> {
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

    fn bound(&mut self, state: &State<'a>, rounds: usize, what: &str) -> Step<()> {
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
    ) -> Step<()> {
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

    fn check_limits(&mut self) -> Step<()> {
        self.blocks_run += 1;
        let notes = self.record.events.len() + self.record.draws.len();
        let reason = if self.terms.len() > MAX_TERMS
            || self.allocations.len() > MAX_TERMS
            || notes > MAX_NOTES
        {
            Unknown("the case does too much to be followed; see `--length`".into())
        } else if self.blocks_run.is_multiple_of(16)
            && std::time::Instant::now() > self.context.deadline
        {
            self.context.limits.out_of_time()
        } else {
            return Ok(());
        };
        Err(Stop::Aborted(Unknown(self.context.lines.placed(&reason.0, &self.stack))))
    }

    fn switch(
        &mut self,
        mut state: State<'a>,
        code: &Code<'a>,
        origin: Origin,
        (operand, numbers, edges): (Operand, &[i128], &[Edge]),
        agenda: &mut Agenda<'a>,
    ) -> Step<()> {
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
        let is_doomed = |edge: &Edge| code.function.blocks[edge.target].is_doomed;
        if ways.iter().any(|(edge, _)| !is_doomed(edge)) {
            for (edge, condition) in ways.extract_if(.., |(edge, _)| is_doomed(edge)) {
                let mut doomed = state.clone();
                doomed.path.branch(condition);
                self.pass(doomed, code, edge)?;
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
    pub(super) fn pass(&mut self, mut state: State<'a>, code: &Code<'a>, edge: &Edge) -> Step<()> {
        let site = self.stack.last().and_then(|site| site.debug);
        state.take_moves(code, edge);
        let result = self.explore(state, code, edge.target);
        self.move_to(site);
        ended(result.and_then(|state| {
            self.give_up(&state, Unknown::unsupported("returning from a landing pad"))
        }))
    }

    fn note_decision(
        &mut self,
        state: &State<'a>,
        code: &Code<'a>,
        edge: &Edge,
        condition: Option<bool>,
    ) {
        let Some(call) = self.terms.as_index(state.step).and_then(|it| it.checked_sub(FIRST_CALL))
        else {
            return;
        };
        let file = || Metadata::new(code.symbol.module, code.function.debug?).file();
        let is_users = code.is_users.get_or_init(|| {
            !code.symbol.name.contains(GENERATED)
                && file().is_some_and(|it| self.context.lines.own(&it).is_some())
        });
        if let Some(&site) =
            self.stack.last().filter(|_| *is_users && self.record.decisions.len() < MAX_NOTES)
        {
            let arm = &code.function.blocks[edge.target];
            let arm = arm.instructions.iter().find_map(|first| first.debug).or(arm.debug);
            let site = if condition.is_some() { site } else { Site { debug: arm, ..site } };
            self.record.decisions.push(Decision {
                when: state.path.reach(),
                call,
                site,
                condition,
            });
        }
    }

    /// Does something for each of the few numbers that a term may be, and merges what comes of it.
    pub(super) fn for_each_value(
        &mut self,
        state: &mut State<'a>,
        term: Term,
        work: &mut dyn FnMut(&mut Self, &mut State<'a>, i128) -> Step<Value>,
    ) -> Step<Value> {
        if let Some(number) = self.terms.as_int(term) {
            return work(self, state, number);
        }
        let (values, branches) = (self.few_values(state, term)?, state.path.branches().len());
        let mut ends = Vec::new();
        for number in values {
            let mut own = state.clone();
            own.path.branch(self.terms.is(term, number));
            ended(work(self, &mut own, number).map(|value| {
                own.registers.push(value);
                ends.push(own);
            }))?;
        }
        *state = State::merged(ends, &[state.registers.len()]).ok_or(Stop::Ended)?;
        state.path.rejoin(branches);
        Ok(state.registers.pop().unwrap_or(Value::UNDEFINED))
    }

    /// The numbers that the term may be. If they are many, it gives up on all but the least.
    pub(super) fn few_values(&mut self, state: &mut State<'a>, term: Term) -> Step<Vec<i128>> {
        const MOST: i128 = 64;
        let (terms, known) = (self.terms, state.path.known);
        let values =
            known.values(term).and_then(|all| all.into_iter().map(|it| terms.as_int(it)).collect());
        if let Some(values) = values {
            return Ok(values);
        }
        let is_other = terms.not(terms.between(term, Term::ZERO, terms.int(MOST)));
        self.give_up_if(state, is_other, "a size that depends on the input can be above 64")?;
        Ok(terms.candidates(term, 0, MOST).filter(|&it| known.allows(terms.is(term, it))).collect())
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
