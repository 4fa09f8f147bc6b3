//! Reads operands, and carries out the instructions that do not end a block.

use super::cells::Cells;
use super::globals::Code;
use super::integers;
use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress};
use crate::llvm::{Cast, Comparison, Edge, Flags, Operand, Operation, Size, Source};
use crate::terms::{Term, Width};

impl<'a> State<'a> {
    /// As simple as the path makes it, so that no later merge hides what a check has shown.
    pub fn value(&self, code: &Code<'a>, operand: Operand) -> Value {
        match operand.source {
            Source::Constant(position) => code.constants[position].clone(),
            Source::Register(register) => match &self.registers[register] {
                Value::Scalar(scalar) => scalar.settled(self.path.known, operand.size).into(),
                bytes => bytes.clone(),
            },
        }
    }

    pub fn scalar(&self, code: &Code<'a>, operand: Operand) -> Scalar {
        self.as_scalar(&self.value(code, operand), operand.size)
    }

    pub fn as_scalar(&self, value: &Value, size: Size) -> Scalar {
        let known = self.path.known;
        match value {
            Value::Scalar(scalar) => *scalar,
            Value::Bytes(cells) => {
                cells.scalar(known.terms, &|it| known.decide(it)).settled(known, size)
            }
        }
    }

    /// The value that these bytes hold.
    pub fn typed(&self, cells: Cells, size: Size) -> Value {
        let known = self.path.known;
        let whole =
            size.is_scalar.then(|| cells.whole(known.terms, &|it| known.decide(it))).flatten();
        whole.map_or_else(|| cells.into(), Value::from)
    }

    /// The bytes that hold this value.
    fn bytes(&self, code: &Code<'a>, operand: Operand) -> Cells {
        let Size { bits, .. } = operand.size;
        if bits.is_multiple_of(8) {
            return self.value(code, operand).cells(operand.size.bytes());
        }
        let scalar = self.scalar(code, operand);
        let number = self.path.known.view(scalar.number, Width::unsigned(bits));
        Cells::of_scalar(Scalar { number, ..scalar }, operand.size.bytes())
    }

    pub fn take_moves(&mut self, code: &Code<'a>, edge: &Edge) {
        let values: Vec<Value> = edge.moves.iter().map(|&(_, it)| self.value(code, it)).collect();
        for (&(register, _), value) in edge.moves.iter().zip(values) {
            self.registers[register] = value;
        }
    }
}

impl<'a> Machine<'a> {
    pub(super) fn execute(
        &mut self,
        state: &mut State<'a>,
        code: &Code<'a>,
        operation: &Operation,
    ) -> Progress<Value> {
        let scalars = |operands: &[Operand; 2]| operands.map(|it| state.scalar(code, it));
        Ok(match operation {
            Operation::Copy(operand) => state.value(code, *operand),
            Operation::Allocate { len, align } => {
                self.allocate_variable(state, *len, *align)?.into()
            }
            Operation::Load { address, size, align } => {
                let address = state.scalar(code, *address);
                self.load(state, address, *size, *align)?
            }
            Operation::Store { address, value, align } => {
                let (address, cells) = (state.scalar(code, *address), state.bytes(code, *value));
                self.write(state, address, cells, *align).map(|()| Value::UNDEFINED)?
            }
            Operation::Offset { address, steps, is_in_bounds, goes_forward } => {
                let steps: Vec<_> = steps
                    .iter()
                    .map(|&(it, stride)| (state.scalar(code, it), it.size.bits, stride))
                    .collect();
                self.offset(
                    state,
                    state.scalar(code, *address),
                    &steps,
                    (*is_in_bounds, *goes_forward),
                )
                .into()
            }
            Operation::Arithmetic(kind, flags, operands) => {
                let values = scalars(operands);
                self.arithmetic(state, *kind, *flags, operands[0].size.bits, values)?.into()
            }
            Operation::Compare(Comparison::Equal, flags, operands)
                if *flags == Flags::default()
                    && operands[0].size.bits.is_multiple_of(8)
                    && operands
                        .iter()
                        .any(|&it| matches!(state.value(code, it), Value::Bytes(_))) =>
            {
                let [a, b] = operands.map(|it| state.bytes(code, it));
                self.are_equal_bytes(state, [&a, &b]).into()
            }
            Operation::Compare(kind, flags, operands) => {
                self.compare(state, *kind, *flags, operands[0].size.bits, scalars(operands)).into()
            }
            Operation::CompareFloats(outcomes, operands) => {
                let values = scalars(operands);
                self.on_floats(state, operands[0].size, values, |a, b| {
                    let outcome = a.partial_cmp(&b).map_or(3, |order| (order as i8 + 1) as usize);
                    Some(outcomes[outcome].into())
                })?
            }
            Operation::Cast(kind, flags, operand, size) => {
                self.cast(state, code, (*kind, *flags), *operand, *size)
            }
            Operation::Select([condition, yes, no]) => {
                self.select(state, code, *condition, [*yes, *no])
            }
            Operation::Extract { whole, offset, size } => {
                state.typed(state.bytes(code, *whole).slice(*offset, size.bytes()), *size)
            }
            Operation::Insert { whole, offset, part } => {
                let mut cells = state.bytes(code, *whole);
                cells.write(*offset, state.bytes(code, *part));
                cells.into()
            }
            Operation::Call { callee, arguments, returns, unwind } => {
                let arguments: Vec<_> =
                    arguments.iter().map(|&it| (state.value(code, it), it.size)).collect();
                let (callee, before) = (state.scalar(code, *callee), self.unwinding.len());
                let result = self.call(state, callee, &arguments, *returns);
                if let Some(edge) = unwind {
                    self.unwinding
                        .split_off(before)
                        .into_iter()
                        .try_for_each(|it| self.run_to_end(it, code, edge))?;
                }
                result?
            }
            Operation::Unsupported(reason) => return self.give_up(state, reason.clone()),
        })
    }

    /// The number that a scalar is, for a use that needs it defined.
    pub(super) fn integer(&mut self, state: &mut State<'a>, scalar: Scalar) -> Progress<Term> {
        let reason = "undefined behaviour: a use of poison or of uninitialised memory";
        self.give_up_if(state, scalar.undefined, reason)?;
        Ok(self.address(state.path.known, scalar))
    }

    fn cast(
        &self,
        state: &State<'a>,
        code: &Code<'a>,
        (kind, flags): (Cast, Flags),
        operand: Operand,
        to: Size,
    ) -> Value {
        // The bytes that are cut off may be uninitialised.
        if let (Value::Bytes(cells), Cast::Truncate) = (state.value(code, operand), kind)
            && flags == Flags::default()
            && to.bits.is_multiple_of(8)
        {
            return state.typed(cells.slice(0, to.bytes()), to);
        }
        let (known, scalar) = (state.path.known, state.scalar(code, operand));
        let cast = integers::cast(
            known,
            kind,
            flags,
            self.address(known, scalar),
            [operand.size.bits, to.bits],
        );
        cast.undefined_if(self.terms, scalar.undefined).into()
    }

    fn select(
        &self,
        state: &State<'a>,
        code: &Code<'a>,
        condition: Operand,
        sides: [Operand; 2],
    ) -> Value {
        let (terms, known, condition) =
            (self.terms, state.path.known, state.scalar(code, condition));
        let holds = known.settle(integers::equal(known, 1, condition.number, Term::ONE));
        let side = |operand: Operand, when| match state.value(code, operand) {
            Value::Scalar(scalar) => scalar.settled(known.and(when), operand.size).into(),
            bytes => bytes,
        };
        let chosen =
            Value::choose(terms, holds, &side(sides[0], holds), &side(sides[1], terms.not(holds)));
        Value::choose(terms, condition.undefined, &Value::UNDEFINED, &chosen)
    }
}
