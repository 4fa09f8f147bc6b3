//! Arithmetic and comparisons on values that may be pointers.
//!
//! A pointer is an object and an offset. Where code asks for more, the object's address is a
//! variable, so that a proof holds wherever the object lies.

use super::cells::{Cells, MAX_SCALAR_BYTES};
use super::globals::Kind;
use super::integers;
use super::scalar::Scalar;
use super::state::State;
use super::{Machine, Progress};
use crate::facts::Known;
use crate::llvm::{Arithmetic, Comparison, Flags, POINTER_BITS, Size};
use crate::terms::{Interval, Op, Term, Variable, Width};

/// No object lies in the first page, or above the addresses of a process.
const ADDRESSES: [i128; 2] = [1 << 12, 1 << 57];

const OFFSET: Width = Width::signed(POINTER_BITS);

impl<'a> Machine<'a> {
    /// The scalar as a plain number.
    pub(super) fn address(&self, known: Known<'a>, scalar: Scalar) -> Term {
        if scalar.object == Term::ZERO {
            return scalar.number;
        }
        self.by_object(known, scalar.object, &|known, object| {
            self.terms.add(self.start_of(object), known.settle(scalar.number))
        })
    }

    fn start_of(&self, object: i128) -> Term {
        if object == 0 {
            return Term::ZERO;
        }
        let (terms, align) = (self.terms, self.extent(object).1 as i128);
        // A weak symbol may be missing, and is then null.
        let is_opaque =
            object < 0 && matches!(self.context.globals.get(object).kind, Kind::Opaque(_, None));
        let least = if is_opaque { 0 } else { (ADDRESSES[0] / align).max(1) };
        let variable = terms
            .variable(Variable::Address(object as i64), Interval::new(least, ADDRESSES[1] / align));
        terms.binary(Op::Mul, variable, terms.int(align))
    }

    /// The length and the alignment of an object.
    pub(super) fn extent(&self, object: i128) -> (Term, usize) {
        match usize::try_from(object) {
            Ok(0) => (Term::ZERO, 1),
            Ok(object) => (self.allocation(object).len, self.allocation(object).align),
            Err(_) => match &self.context.globals.get(object).kind {
                Kind::Constant(data) => (self.terms.size(data.len), data.align),
                // Its length is not known, and any use of it ends the proof.
                Kind::Opaque(_, align) => (self.terms.int(u32::MAX.into()), align.unwrap_or(1)),
                Kind::Builtin(_) | Kind::Function(..) => (Term::ZERO, 1),
            },
        }
    }

    /// A term that is made for each object that a pointer may have.
    fn by_object(
        &self,
        known: Known<'a>,
        object: Term,
        make: &dyn Fn(Known<'a>, i128) -> Term,
    ) -> Term {
        let terms = self.terms;
        let each = self
            .objects(known, object)
            .into_iter()
            .map(|it| (it, terms.equal(object, terms.int(it))));
        let made = each.map(|(it, when)| (when, make(known.and(when), it)));
        made.reduce(|(_, others), (when, own)| (Term::TRUE, terms.choose(when, own, others)))
            .map_or(Term::ZERO, |it| it.1)
    }

    pub(super) fn objects(&self, known: Known<'a>, object: Term) -> Vec<i128> {
        let terms = self.terms;
        // The term is a tree of choices among numbers.
        let leaves =
            || Vec::from_iter(terms.parts_down_to(object, |it| terms.node(it).is_boolean()));
        known
            .values(object)
            .unwrap_or_else(leaves)
            .into_iter()
            .filter_map(|it| terms.as_int(it))
            .collect()
    }

    /// Each step is an index, its bits, and its stride.
    pub(super) fn offset(
        &self,
        state: &State<'a>,
        from: Scalar,
        steps: &[(Scalar, u32, usize)],
        (is_in_bounds, goes_forward): (bool, bool),
    ) -> Scalar {
        let (terms, known, mut to) = (self.terms, state.path.known, from);
        for &(index, bits, stride) in steps {
            let number = known.view(self.address(known, index), Width::signed(bits));
            let (start, distance) =
                (known.view(to.number, OFFSET), terms.binary(Op::Mul, number, terms.size(stride)));
            to = Scalar {
                number: terms.add(start, distance),
                ..to.undefined_if(terms, index.undefined)
            };
            if goes_forward && is_in_bounds {
                to = to.undefined_if(terms, terms.less(distance, Term::ZERO));
            } else if goes_forward {
                let [start, index] = [self.address(known, Scalar { number: start, ..to }), number]
                    .map(|it| known.view(it, Width::unsigned(POINTER_BITS)));
                let end = terms.add(start, terms.binary(Op::Mul, index, terms.size(stride)));
                to = to
                    .undefined_if(terms, terms.not(terms.fits(end, Width::unsigned(POINTER_BITS))));
            }
            if is_in_bounds && distance != Term::ZERO {
                let len = self.by_object(known, to.object, &|_, object| self.extent(object).0);
                let is_inside =
                    terms.all([start, to.number].map(|it| terms.between(it, Term::ZERO, len)));
                let is_fine = terms.or(is_inside, terms.equal(distance, Term::ZERO));
                to = to.undefined_if(terms, terms.not(is_fine));
                if !terms.is_number(to.number) {
                    let inside = Interval::new(0, terms.interval(len).max.clone());
                    to.number = terms.checked(to.number, &inside.hull(&terms.interval(start)));
                }
            }
        }
        to
    }

    pub(super) fn arithmetic(
        &mut self,
        state: &mut State<'a>,
        kind: Arithmetic,
        flags: Flags,
        bits: u32,
        [a, b]: [Scalar; 2],
    ) -> Progress<Scalar> {
        let (terms, known) = (self.terms, state.path.known);
        let numbers = match kind {
            Arithmetic::Sub if self.are_comparable(known, [a, b]) => [a.number, b.number],
            _ => [a, b].map(|it| self.address(known, it)),
        };
        let (mut result, is_undefined) = integers::arithmetic(known, kind, flags, bits, numbers);
        if let Arithmetic::Div { is_signed } | Arithmetic::Rem { is_signed } = kind {
            let may_overflow = terms.and(is_signed.into(), a.undefined);
            let is_undefined = terms.any([is_undefined, b.undefined, may_overflow]);
            self.give_up_if(
                state,
                is_undefined,
                "undefined behaviour: a division by zero or with overflow",
            )?;
        }
        // An address that is moved by a number still points into its object.
        if let (Arithmetic::Add | Arithmetic::Sub, true) =
            (kind, a.object != Term::ZERO && b.object == Term::ZERO)
        {
            let moved =
                integers::arithmetic(known, kind, Flags::default(), bits, [a.number, b.number]);
            result = Scalar { number: moved.0.number, object: a.object, ..result };
        }
        Ok(result.undefined_if(terms, terms.or(a.undefined, b.undefined)))
    }

    pub(super) fn compare(
        &self,
        state: &State<'a>,
        kind: Comparison,
        flags: Flags,
        bits: u32,
        [a, b]: [Scalar; 2],
    ) -> Scalar {
        let (terms, known) = (self.terms, state.path.known);
        let is_equality =
            matches!(kind, Comparison::Equal | Comparison::NotEqual) && !flags.has_same_sign;
        let result = if is_equality && (a.object, b.object) != (Term::ZERO, Term::ZERO) {
            let is_equal = self.are_equal(state, [a, b]);
            Scalar::of(terms.bit(if kind == Comparison::Equal {
                is_equal
            } else {
                terms.not(is_equal)
            }))
        } else if kind != Comparison::Carries && self.are_comparable(known, [a, b]) {
            integers::compare(known, kind, flags, bits, [a.number, b.number])
        } else {
            integers::compare(known, kind, flags, bits, [a, b].map(|it| self.address(known, it)))
        };
        result.undefined_if(terms, terms.or(a.undefined, b.undefined))
    }

    /// Compares value by value, so that an array of numbers is not put together into one.
    pub(super) fn are_equal_bytes(&self, state: &State<'a>, both: [&Cells; 2]) -> Scalar {
        let (terms, mut are_equal, mut undefined) = (self.terms, Term::TRUE, Term::FALSE);
        for (start, len) in Cells::common_pieces(both) {
            let step = if len <= MAX_SCALAR_BYTES { len } else { 1 };
            for start in (start..start + len).step_by(step) {
                let size = Size::scalar(8 * step as u32);
                let scalars =
                    both.map(|side| state.as_scalar(&side.slice(start, step).into(), size));
                let result =
                    self.compare(state, Comparison::Equal, Flags::default(), size.bits, scalars);
                are_equal = terms.and(are_equal, terms.equal(result.number, Term::ONE));
                undefined = terms.or(undefined, result.undefined);
            }
        }
        Scalar::of(terms.bit(are_equal)).undefined_if(terms, undefined)
    }

    /// Whether the offsets differ and compare as the addresses do.
    fn are_comparable(&self, known: Known<'a>, [a, b]: [Scalar; 2]) -> bool {
        let is_near =
            |it: Scalar| known.narrowed(it.number, Width::unsigned(POINTER_BITS - 2)).is_some();
        (a.object, b.object) == (Term::ZERO, Term::ZERO)
            || (known.implies(self.terms.equal(a.object, b.object)) && is_near(a) && is_near(b))
    }

    fn are_equal(&self, state: &State<'a>, [a, b]: [Scalar; 2]) -> Term {
        let (terms, known) = (self.terms, state.path.known);
        let is_same = known.settle(terms.equal(a.object, b.object));
        let in_one = integers::equal(known, POINTER_BITS, a.number, b.number);
        if is_same == Term::TRUE {
            return in_one;
        }
        // Constants may share their bytes, and one object may begin where another ends or has been.
        let known = known.and(terms.not(is_same));
        let is_own = |it: Scalar| {
            let inside = |known: Known<'a>, object: i128| match usize::try_from(object) {
                Ok(number @ 1..) => {
                    let offset = known.view(it.number, Width::unsigned(POINTER_BITS));
                    terms.bit(terms.and(
                        state.memory.is_alive(number),
                        terms.less(offset, self.extent(object).0),
                    ))
                }
                _ => Term::ZERO,
            };
            terms.equal(self.by_object(known, it.object, &inside), Term::ONE)
        };
        let by_address =
            integers::equal(known, POINTER_BITS, self.address(known, a), self.address(known, b));
        terms.choose(is_same, in_one, terms.and_not(by_address, terms.and(is_own(a), is_own(b))))
    }
}
