//! LLVM's intrinsics.

use super::calls::Arguments;
use super::cells::Cells;
use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress};
use crate::facts::Known;
use crate::llvm::Size;
use crate::terms::{Op, Term, Width};
use crate::unknown::Unknown;

/// The most bytes that `memset` fills with one that depends on the input.
const MAX_FILL: usize = 4096;

impl<'a> Machine<'a> {
    pub(super) fn intrinsic(
        &mut self,
        state: &mut State<'a>,
        name: &str,
        arguments: &Arguments,
        returns: Size,
    ) -> Progress<Value> {
        let (terms, mut words) = (self.terms, name.split('.').skip(1));
        let (first, second) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
        match (first, second) {
            ("memcpy" | "memmove", "p0") => self.copy(state, arguments, first == "memcpy"),
            ("memset", "p0") => self.fill(state, arguments),
            ("assume", "") => {
                let [holds] = self.sizes(state, arguments, 0)?;
                let reason = "undefined behaviour: what the code assumes may be false";
                self.give_up_if(state, terms.equal(holds, Term::ZERO), reason)
                    .map(|()| Value::UNDEFINED)
            }
            ("expect", _) => self.scalars(state, arguments, 0).map(|[value]| value.into()),
            // So it is in a build that is not optimised.
            ("is", "constant") => Ok(Value::of(Term::ZERO)),
            // The static itself says why it cannot be used.
            ("threadlocal", "address") => {
                self.scalars(state, arguments, 0).map(|[value]| value.into())
            }
            ("trap", "") => self.give_up(state, Unknown("the process may abort".into())),
            ("minnum", "f64") => {
                let operands = self.scalars(state, arguments, 0)?;
                // Which NaN or which zero comes back is left open.
                self.on_floats(state, returns, operands, |a, b| {
                    let is_plain = a < b || b < a || (a == b && a.to_bits() == b.to_bits());
                    is_plain.then(|| a.min(b).to_bits().into())
                })
            }
            _ => self.on_integers(state, name, (first, second), arguments, returns),
        }
    }

    fn on_integers(
        &mut self,
        state: &mut State<'a>,
        name: &str,
        words: (&str, &str),
        arguments: &Arguments,
        returns: Size,
    ) -> Progress<Value> {
        let (terms, known) = (self.terms, state.path.known);
        let scalars: Vec<Scalar> = arguments
            .iter()
            .filter(|it| it.1.is_scalar)
            .map(|(it, size)| state.as_scalar(it, *size))
            .collect();
        let numbers: Vec<Term> = scalars.iter().map(|&it| self.address(known, it)).collect();
        let is_on_integers = name.rsplit('.').next().is_some_and(|last| last.starts_with('i'));
        let own = arguments
            .first()
            .map(|it| it.1)
            .filter(|_| is_on_integers && scalars.len() == arguments.len());
        let Some((own, (result, overflows))) =
            own.and_then(|own| Some((own, integer_intrinsic(known, words, own.bits, &numbers)?)))
        else {
            let is_on_floats = name.ends_with(".f32") || name.ends_with(".f64");
            let what = if is_on_floats {
                "arithmetic on floats".into()
            } else {
                format!("the intrinsic `{name}`")
            };
            return self.give_up(state, Unknown::unsupported(what));
        };
        let undefined = terms.any(scalars.iter().map(|it| it.undefined));
        let result = result.undefined_if(terms, undefined);
        let Some(overflows) = overflows else { return Ok(result.into()) };
        let mut pair = Cells::undefined(returns.bytes());
        pair.write(0, Cells::of_scalar(result, own.bytes()));
        pair.write(
            returns.bytes() / 2,
            Cells::of_scalar(Scalar::of(terms.bit(overflows)).undefined_if(terms, undefined), 1),
        );
        Ok(pair.into())
    }

    fn copy(
        &mut self,
        state: &mut State<'a>,
        arguments: &Arguments,
        are_apart: bool,
    ) -> Progress<Value> {
        let (terms, [to, from], [len]) =
            (self.terms, self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 2)?);
        self.for_each_value(state, len, &mut |this, state, len| {
            let [to, from] = [to, from].map(|it| it.settled(state.path.known, Size::POINTER));
            let cells = this.read(state, from, len as usize)?;
            if are_apart && len > 0 {
                let in_part = terms.and_not(
                    this.overlap(state, [to, from], terms.int(len)),
                    terms.equal(to.number, from.number),
                );
                this.give_up_if(state, in_part, "undefined behaviour: a copy overlaps its source")?;
            }
            this.write(state, to, cells, 1).map(|()| Value::UNDEFINED)
        })
    }

    fn fill(&mut self, state: &mut State<'a>, arguments: &Arguments) -> Progress<Value> {
        let (terms, [to, byte], [len]) =
            (self.terms, self.scalars(state, arguments, 0)?, self.sizes(state, arguments, 2)?);
        self.for_each_value(state, len, &mut |this, state, len| {
            // The read finds whether so many bytes are there.
            let mut cells = Cells::undefined(this.read(state, to, len as usize)?.len);
            this.filled += cells.len;
            match terms.as_int(byte.number).filter(|_| byte == Scalar::of(byte.number)) {
                Some(number) => cells = Cells::of_bytes(&vec![number as u8; cells.len]),
                None if byte.undefined == Term::TRUE => {}
                None if cells.len <= MAX_FILL => {
                    (0..cells.len).for_each(|at| cells.write(at, Cells::of_scalar(byte, 1)))
                }
                None => {
                    return this.give_up(
                        state,
                        Unknown::unsupported("filling more than 4096 bytes with the input"),
                    );
                }
            }
            this.write(state, to, cells, 1).map(|()| Value::UNDEFINED)
        })
    }
}

/// The result, and whether it overflowed if the intrinsic says that too.
fn integer_intrinsic(
    known: Known<'_>,
    (name, more): (&str, &str),
    bits: u32,
    operands: &[Term],
) -> Option<(Scalar, Option<Term>)> {
    let terms = known.terms;
    let width = Width { bits, is_signed: name.starts_with('s') || name == "abs" };
    let view = |it: &Term| known.view(*it, width);
    let op = match name.get(1..)? {
        "add" => Some(Op::Add),
        "sub" => Some(Op::Sub),
        "mul" => Some(Op::Mul),
        _ => None,
    };
    let number = match (op.filter(|_| name.starts_with(['s', 'u'])), name, operands) {
        (Some(op), _, [a, b]) if more == "with" => {
            let exact = terms.binary(op, view(a), view(b));
            return Some((Scalar::of(exact), Some(terms.not(terms.fits(exact, width)))));
        }
        (Some(op), _, [a, b]) if more == "sat" => {
            let (exact, range) = (terms.binary(op, view(a), view(b)), width.interval());
            let [min, max] = [&range.min, &range.max].map(|end| terms.number(end.clone()));
            let not_below = terms.choose(terms.less(max, exact), max, terms.checked(exact, &range));
            terms.choose(terms.less(exact, min), min, not_below)
        }
        (_, "smin" | "umin", [a, b]) => {
            terms.choose(terms.less(view(b), view(a)), view(b), view(a))
        }
        (_, "smax" | "umax", [a, b]) => {
            terms.choose(terms.less(view(b), view(a)), view(a), view(b))
        }
        (_, "scmp" | "ucmp", [a, b]) => terms.choose(
            terms.less(view(a), view(b)),
            terms.int(-1),
            terms.bit(terms.less(view(b), view(a))),
        ),
        (_, "abs", [a, is_strict]) => {
            let number = terms.choose(
                terms.less(view(a), Term::ZERO),
                terms.binary(Op::Sub, Term::ZERO, view(a)),
                view(a),
            );
            let is_poison = terms
                .and((*is_strict != Term::ZERO).into(), terms.is(view(a), width.interval().min));
            return Some((Scalar::of(number).undefined_if(terms, is_poison), None));
        }
        (_, "ctlz" | "cttz", [a, is_strict]) => {
            let is_poison =
                terms.and((*is_strict != Term::ZERO).into(), terms.equal(view(a), Term::ZERO));
            return Some((
                Scalar::of(on_bits(known, name, bits, view(a))?).undefined_if(terms, is_poison),
                None,
            ));
        }
        (_, "fshl" | "fshr", [high, low, amount]) => {
            let count = terms.int(bits.into());
            let amount = terms.binary(Op::Rem, view(amount), count);
            let rest = terms.binary(Op::Sub, count, amount);
            let (left, right) = if name == "fshl" { (amount, rest) } else { (rest, amount) };
            let high = terms.wrap(terms.binary(Op::Shl, view(high), left), width);
            terms.binary(Op::Or, high, terms.binary(Op::Shr, view(low), right))
        }
        (_, _, [a]) => on_bits(known, name, bits, view(a))?,
        _ => return None,
    };
    Some((Scalar::of(number), None))
}

/// Of an unsigned number.
fn on_bits(known: Known<'_>, name: &str, bits: u32, a: Term) -> Option<Term> {
    let terms = known.terms;
    let int = |number: u32| terms.int(number.into());
    let field = |at, len| terms.wrap(terms.binary(Op::Shr, a, int(at)), Width::unsigned(len));
    let reversed = |len: u32| {
        let moved = (0..bits / len)
            .map(|at| terms.binary(Op::Shl, field(at * len, len), int(bits - (at + 1) * len)));
        moved.fold(Term::ZERO, |sum, it| terms.add(sum, it))
    };
    Some(match name {
        "ctpop" => (0..bits).fold(Term::ZERO, |count, at| terms.add(count, field(at, 1))),
        "ctlz" => (0..bits).fold(int(bits), |zeros, at| {
            terms.choose(
                terms.less(a, terms.binary(Op::Shl, Term::ONE, int(at))),
                zeros,
                int(bits - 1 - at),
            )
        }),
        "cttz" => (0..bits).rev().fold(int(bits), |zeros, at| {
            terms.choose(terms.equal(field(at, 1), Term::ZERO), zeros, int(at))
        }),
        "bswap" => reversed(8),
        "bitreverse" => reversed(1),
        _ => return None,
    })
}
