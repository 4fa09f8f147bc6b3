//! What the standard library leaves to the system: the allocator, `memcmp`, and unwinding.

use super::builtin::Runtime;
use super::calls::Arguments;
use super::cells::Cells;
use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress};
use crate::llvm::{POINTER_BITS, Size};
use crate::terms::{Interval, Op, Term, Variable, Width};
use crate::unknown::Unknown;

const MAX_COMPARED: usize = 1 << 16;

impl<'a> Machine<'a> {
    pub(super) fn runtime(
        &mut self,
        state: &mut State<'a>,
        function: Runtime,
        arguments: &Arguments,
    ) -> Progress<Value> {
        Ok(match function {
            Runtime::Allocate { zeroed } => {
                let [len, align] = self.sizes(state, arguments, 0)?;
                let contents = |len| {
                    if zeroed { Cells::of_bytes(&vec![0; len]) } else { Cells::undefined(len) }
                };
                let pointer = self.allocate(state, len, align, contents)?;
                let object =
                    self.terms.as_index(pointer.object).and_then(|it| state.memory.get(it));
                self.filled += object.filter(|_| zeroed).map_or(0, |object| object.cells.len);
                pointer.into()
            }
            Runtime::Reallocate => {
                let ([pointer], [old, align, new]) =
                    (self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 1)?);
                let held = self.free(state, pointer, old, align)?;
                self.allocate(state, new, align, |_| held)?.into()
            }
            Runtime::Free => {
                let ([pointer], [len, align]) =
                    (self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 1)?);
                self.free(state, pointer, len, align).map(|_| Value::UNDEFINED)?
            }
            Runtime::Compare => {
                let (pointers, [len]) =
                    (self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 2)?);
                self.compare_memory(state, pointers, len)?
            }
            Runtime::AreDisjoint => {
                let (pointers, [size, count]) =
                    (self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 2)?);
                let overlap =
                    self.overlap(state, pointers, self.terms.binary(Op::Mul, size, count));
                Value::of(self.terms.bit(self.terms.not(overlap)))
            }
            Runtime::Catch => {
                self.scalars(state, arguments, 0).and_then(|it| self.catch(state, it))?
            }
            Runtime::Payload => state.payload(),
            Runtime::Nothing => Value::UNDEFINED,
            Runtime::Panic => {
                let [info] = self.scalars(state, arguments, 0)?;
                self.panic(state, info)?
            }
            Runtime::Resume if self.catchers > 0 => {
                let payload = self.scalars(state, arguments, 0)?;
                self.throw(state, payload, false)?
            }
            Runtime::PanicAny if self.catchers > 0 => {
                self.give_up(state, Unknown::unsupported("catching a panic without a message"))?
            }
            Runtime::Resume | Runtime::PanicAny => self.panic(state, Scalar::of(Term::ZERO))?,
        })
    }

    /// The arguments from `first` on.
    pub(super) fn scalars<const N: usize>(
        &mut self,
        state: &State<'a>,
        arguments: &Arguments,
        first: usize,
    ) -> Progress<[Scalar; N]> {
        match arguments.get(first..).and_then(<[_]>::first_chunk::<N>) {
            Some(own) if own.iter().all(|it| it.1.is_scalar) => {
                Ok(own.each_ref().map(|(it, size)| state.as_scalar(it, *size)))
            }
            _ => self.give_up(
                state,
                Unknown::unsupported("SIMD, or a call with other arguments than are known,"),
            ),
        }
    }

    /// The same, as unsigned numbers.
    pub(super) fn sizes<const N: usize>(
        &mut self,
        state: &mut State<'a>,
        arguments: &Arguments,
        first: usize,
    ) -> Progress<[Term; N]> {
        let mut numbers = [Term::ZERO; N];
        for (index, scalar) in self.scalars::<N>(state, arguments, first)?.into_iter().enumerate() {
            let number = self.integer(state, scalar)?;
            numbers[index] =
                state.path.known.view(number, Width::unsigned(arguments[first + index].1.bits));
        }
        Ok(numbers)
    }

    /// When so many bytes at each of two pointers have one in common.
    pub(super) fn overlap(&self, state: &State<'a>, [a, b]: [Scalar; 2], len: Term) -> Term {
        let (terms, known) = (self.terms, state.path.known);
        let is_same = known.settle(terms.equal(a.object, b.object));
        if is_same == Term::FALSE {
            return is_same;
        }
        let [a, b] = [a, b].map(|it| known.view(it.number, Width::signed(POINTER_BITS)));
        terms.all([is_same, terms.less(a, terms.add(b, len)), terms.less(b, terms.add(a, len))])
    }

    fn compare_memory(
        &mut self,
        state: &mut State<'a>,
        pointers: [Scalar; 2],
        len: Term,
    ) -> Progress<Value> {
        let terms = self.terms;
        // Only the sign of the result is specified.
        self.unspecified += 1;
        let distance =
            terms.variable(Variable::Unspecified(self.unspecified), Interval::new(1, i32::MAX));
        self.for_each_value(state, len, &mut |this, state, len| {
            let (len, mut undefined) = (len as usize, Term::FALSE);
            this.give_up_if(
                state,
                (len > MAX_COMPARED).into(),
                "more than 64 KiB are compared at once",
            )?;
            let sides = [this.read(state, pointers[0], len)?, this.read(state, pointers[1], len)?];
            let is_equal = this.are_equal_bytes(state, [&sides[0], &sides[1]]);
            let is_equal = terms.equal(this.integer(state, is_equal)?, Term::ONE);
            let is_less = (0..len).rev().fold(Term::FALSE, |is_rest_less, at| {
                let byte =
                    |side: &Cells| state.as_scalar(&side.slice(at, 1).into(), Size::scalar(8));
                let [a, b] = sides.each_ref().map(byte);
                undefined = terms.any([undefined, a.undefined, b.undefined]);
                let [a, b] = [a, b].map(|it| terms.wrap(it.number, Width::unsigned(8)));
                terms.choose(terms.equal(a, b), is_rest_less, terms.less(a, b))
            });
            this.integer(state, Scalar::of(Term::ZERO).undefined_if(terms, undefined))?;
            let unequal =
                terms.choose(is_less, terms.binary(Op::Sub, Term::ZERO, distance), distance);
            Ok(Value::of(terms.choose(is_equal, Term::ZERO, unequal)))
        })
    }
}
