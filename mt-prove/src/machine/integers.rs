//! LLVM's operations on integers, as terms.
//!
//! An operand is any number that is congruent to its bits. An operation that needs a sign takes the
//! value of that type first, and the others leave it open. So `a + b` stays the sum that was written.

use super::scalar::Scalar;
use crate::facts::Known;
use crate::llvm::{Arithmetic, Cast, Comparison, Flags};
use crate::terms::{Interval, Node, Op, Term, Terms, Width};

/// How many choices deep the sign of a value is looked for.
const SIGN_DEPTH: u32 = 4;

/// The result, and when the operation is undefined behaviour.
pub(super) fn arithmetic(
    known: Known<'_>,
    kind: Arithmetic,
    flags: Flags,
    bits: u32,
    [a, b]: [Term; 2],
) -> (Scalar, Term) {
    let terms = known.terms;
    let both = |is_signed| [a, b].map(|it| known.view(it, Width { bits, is_signed }));
    let result = match kind {
        Arithmetic::Add => wrapping(known, Op::Add, flags, bits, [a, b]),
        Arithmetic::Sub => wrapping(known, Op::Sub, flags, bits, [a, b]),
        Arithmetic::Mul => wrapping(known, Op::Mul, flags, bits, [a, b]),
        Arithmetic::Div { is_signed } | Arithmetic::Rem { is_signed } => {
            let (width, [a, b]) = (Width { bits, is_signed }, both(is_signed));
            let (quotient, remainder) = (terms.binary(Op::Div, a, b), terms.binary(Op::Rem, a, b));
            let overflows = terms.and(terms.is(a, width.interval().min), terms.is(b, -1));
            let result = if let Arithmetic::Div { .. } = kind {
                terms.checked(quotient, &width.interval())
            } else {
                remainder
            };
            let result =
                Scalar::of(result).undefined_if(terms, inexact(terms, flags, || remainder));
            return (result, terms.or(terms.equal(b, Term::ZERO), overflows));
        }
        Arithmetic::And => Scalar::of(bitwise(known, Op::And, bits, [a, b])),
        Arithmetic::Xor => Scalar::of(bitwise(known, Op::Xor, bits, [a, b])),
        Arithmetic::Or if flags.is_disjoint => {
            let common = bitwise(known, Op::And, bits, [a, b]);
            let overlaps = terms.not(equal(known, bits, common, Term::ZERO));
            Scalar::of(bitwise(known, Op::Or, bits, [a, b])).undefined_if(terms, overlaps)
        }
        Arithmetic::Or => Scalar::of(bitwise(known, Op::Or, bits, [a, b])),
        Arithmetic::Shl | Arithmetic::Shr { .. } => shift(known, kind, flags, bits, [a, b]),
    };
    (result, Term::FALSE)
}

/// An operation whose lower bits do not depend on signs.
fn wrapping(known: Known<'_>, op: Op, flags: Flags, bits: u32, operands: [Term; 2]) -> Scalar {
    let exact = |width| {
        let [a, b] = operands.map(|it| known.view(it, width));
        known.terms.binary(op, a, b)
    };
    promised(known, flags, bits, exact).unwrap_or_else(|| {
        if flags.is_unsigned {
            return Scalar::of(exact(Width::unsigned(bits)));
        }
        let [a, b] = operands.map(|it| natural(known, bits, it));
        Scalar::of(known.terms.binary(op, a, b))
    })
}

/// The result of an operation that promises not to wrap.
fn promised(
    known: Known<'_>,
    flags: Flags,
    bits: u32,
    exact: impl Fn(Width) -> Term,
) -> Option<Scalar> {
    let terms = known.terms;
    let promises = [
        (flags.no_unsigned_wrap, Width::unsigned(bits)),
        (flags.no_signed_wrap, Width::signed(bits)),
    ];
    let results = promises.into_iter().filter(|&(is_made, _)| is_made).map(|(_, width)| {
        let exact = exact(width);
        match known.narrowed(exact, width) {
            Some(number) => Scalar::of(number),
            None => Scalar::of(terms.checked(exact, &width.interval()))
                .undefined_if(terms, terms.not(terms.fits(exact, width))),
        }
    });
    results.reduce(|first, second| first.undefined_if(terms, second.undefined))
}

fn bitwise(known: Known<'_>, op: Op, bits: u32, operands: [Term; 2]) -> Term {
    let [a, b] = match bits {
        1 => operands.map(|it| known.view(it, Width::unsigned(1))),
        _ => operands.map(|it| natural(known, bits, it)),
    };
    known.terms.binary(op, a, b)
}

fn shift(
    known: Known<'_>,
    kind: Arithmetic,
    flags: Flags,
    bits: u32,
    [a, amount]: [Term; 2],
) -> Scalar {
    let (terms, amount) = (known.terms, known.view(amount, Width::unsigned(bits)));
    let is_too_far = terms.not(terms.less(amount, terms.int(bits.into())));
    let amount = terms.checked(amount, &Interval::new(0, bits - 1));
    let result = if let Arithmetic::Shr { is_signed } = kind {
        let a = known.view(a, Width { bits, is_signed });
        let mask = || terms.add(terms.binary(Op::Shl, Term::ONE, amount), terms.int(-1));
        Scalar::of(terms.binary(Op::Shr, a, amount))
            .undefined_if(terms, inexact(terms, flags, || terms.binary(Op::And, a, mask())))
    } else {
        let exact = |width| terms.binary(Op::Shl, known.view(a, width), amount);
        let wrapped = || Scalar::of(terms.binary(Op::Shl, natural(known, bits, a), amount));
        promised(known, flags, bits, exact).unwrap_or_else(wrapped)
    };
    result.undefined_if(terms, is_too_far)
}

fn inexact(terms: &Terms, flags: Flags, remainder: impl FnOnce() -> Term) -> Term {
    if flags.is_exact { terms.not(terms.equal(remainder(), Term::ZERO)) } else { Term::FALSE }
}

pub(super) fn compare(
    known: Known<'_>,
    kind: Comparison,
    flags: Flags,
    bits: u32,
    [a, b]: [Term; 2],
) -> Scalar {
    let terms = known.terms;
    let both = |is_signed| [a, b].map(|it| known.view(it, Width { bits, is_signed }));
    let less = |[a, b]: [Term; 2]| terms.less(a, b);
    let holds = match kind {
        Comparison::Equal => equal(known, bits, a, b),
        Comparison::NotEqual => terms.not(equal(known, bits, a, b)),
        Comparison::Less { is_signed } => less(both(is_signed)),
        Comparison::AtLeast { is_signed } => terms.not(less(both(is_signed))),
        Comparison::Carries => {
            let [a, b] = both(false);
            terms.not(terms.fits(terms.add(a, b), Width::unsigned(bits)))
        }
    };
    let result = Scalar::of(terms.bit(holds));
    if !flags.has_same_sign {
        return result;
    }
    let [a, b] = both(true).map(|it| terms.less(it, Term::ZERO));
    result.undefined_if(terms, terms.not(terms.equal(a, b)))
}

pub(super) fn equal(known: Known<'_>, bits: u32, a: Term, b: Term) -> Term {
    let is_signed =
        bits > 1 && [a, b].into_iter().any(|it| sign(known.terms, it, SIGN_DEPTH) == Some(true));
    let [a, b] = [a, b].map(|it| known.view(it, Width { bits, is_signed }));
    known.terms.equal(a, b)
}

pub(super) fn cast(
    known: Known<'_>,
    kind: Cast,
    flags: Flags,
    a: Term,
    [from, to]: [u32; 2],
) -> Scalar {
    let (terms, view) = (known.terms, |is_signed| known.view(a, Width { bits: from, is_signed }));
    match kind {
        Cast::Truncate => {
            promised(known, flags, to, |width| view(width.is_signed)).unwrap_or(Scalar::of(a))
        }
        Cast::Extend { is_signed } if flags.is_not_negative => {
            Scalar::of(view(is_signed)).undefined_if(terms, terms.less(view(true), Term::ZERO))
        }
        Cast::Extend { is_signed } => Scalar::of(view(is_signed)),
    }
}

/// The operand as it is if that fits a type of its width, and otherwise as it was probably meant.
fn natural(known: Known<'_>, bits: u32, a: Term) -> Term {
    let own = known.terms.width(a);
    if own.bits <= bits {
        return a;
    }
    known.view(a, Width { bits, is_signed: sign(known.terms, a, SIGN_DEPTH) == Some(true) })
}

/// Whether it seems to be signed. A constant does not say.
fn sign(terms: &Terms, a: Term, depth: u32) -> Option<bool> {
    match (terms.node(a), depth.checked_sub(1)) {
        (Node::Number, _) => None,
        (Node::Choose(_, yes, no), Some(depth)) => {
            sign(terms, yes, depth).or_else(|| sign(terms, no, depth))
        }
        _ => Some(terms.width(a).is_signed),
    }
}
