//! One question to z3, in one theory. Symbols are numbered, so no text of the user's gets there.

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use easy_smt::{Context, SExpr};

use super::bit_vectors::BitVectors;
use super::encoding::{Encoding, apply, symbol};
use super::integers::Integers;
use super::outcome::Outcome;
use crate::terms::{Model, Node, Op, Term, Terms};

/// Products and quotients of this many bits are cheap as circuits.
const NARROW_BITS: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theory {
    Integers,
    BitVectors,
}

impl Theory {
    /// Those that can express it, the more promising first.
    pub fn for_formula(terms: &Terms, formula: Term) -> Vec<Self> {
        let is_narrow =
            |term| terms.node(term) != Node::Number && terms.interval(term).bits() <= NARROW_BITS;
        let suits_bits = |term| match terms.node(term) {
            Node::Binary(Op::Mul | Op::Div | Op::Rem, a, b) => is_narrow(a) && is_narrow(b),
            Node::Wrap(inner) => {
                terms.interval(inner).bits() > terms.interval(term).bits() + NARROW_BITS
            }
            _ => false,
        };
        if !Integers::expresses(terms, formula) {
            vec![Self::BitVectors]
        } else if terms.parts(formula).into_iter().any(suits_bits) {
            vec![Self::BitVectors, Self::Integers]
        } else {
            vec![Self::Integers, Self::BitVectors]
        }
    }
}

pub(super) fn ask<'a>(
    smt: &mut Context,
    terms: &'a Terms,
    theory: Theory,
    formula: Term,
    time: Duration,
) -> io::Result<Outcome<'a>> {
    let variables = terms.variables(formula);
    let Query { declarations, assertion, tactic } = match theory {
        Theory::Integers => query(smt, terms, &Integers { smt, terms }, formula, &variables),
        Theory::BitVectors => query(smt, terms, &BitVectors { smt, terms }, formula, &variables),
    };

    smt.set_option(":timeout", smt.numeral(time.as_millis().clamp(1, u32::MAX.into())))?;
    smt.push()?;
    for (name, sort) in declarations {
        smt.declare_const(smt.display(name).to_string(), sort)?;
    }
    smt.assert(assertion)?;
    smt.raw_send(apply(smt, "check-sat-using", [smt.atom(tactic)]))?;
    let answer = smt.raw_recv()?;
    let outcome = match smt.get_atom(answer) {
        Some("unsat") => Outcome::Impossible,
        Some("sat") => {
            let values =
                smt.get_value(variables.iter().map(|&term| symbol(smt, term)).collect())?;
            let read = variables.iter().zip(values).map(|(&variable, (_, value))| {
                let number = match theory {
                    Theory::Integers => Integers { smt, terms }.read(variable, value),
                    Theory::BitVectors => BitVectors { smt, terms }.read(variable, value),
                };
                Ok((variable, number.ok_or_else(|| unexpected(smt, value))?))
            });
            Outcome::Possible(Model::new(terms, read.collect::<io::Result<Vec<_>>>()?))
        }
        Some("unknown" | "timeout") => return Ok(Outcome::OutOfTime),
        // A tactic that is interrupted reports an error.
        _ if smt.display(answer).to_string().contains("canceled") => return Ok(Outcome::OutOfTime),
        _ => return Err(unexpected(smt, answer)),
    };
    smt.pop()?;
    Ok(outcome)
}

struct Query {
    declarations: Vec<(SExpr, SExpr)>,
    assertion: SExpr,
    tactic: &'static str,
}

/// Each term is bound once, in a `let` with the others of its depth.
fn query<E: Encoding>(
    smt: &Context,
    terms: &Terms,
    encoding: &E,
    formula: Term,
    variables: &[Term],
) -> Query {
    let (mut depths, mut levels) = (HashMap::new(), Vec::<Vec<SExpr>>::new());
    for term in terms.parts(formula) {
        let node = terms.node(term);
        let definition = match node {
            Node::Variable(_) => continue,
            Node::Truth(truth) => smt.atom(truth.to_string()),
            Node::Not(a) => smt.not(symbol(smt, a)),
            Node::And(a, b) => smt.and(symbol(smt, a), symbol(smt, b)),
            Node::Less(a, b) => encoding.less(a, b),
            Node::Equal(a, b) => encoding.equal(a, b),
            Node::Number => encoding.number(term),
            Node::Choose(condition, yes, no) => encoding.choose(term, condition, yes, no),
            Node::Binary(op, a, b) => encoding.binary(term, op, a, b),
            Node::Wrap(a) => encoding.wrap(term, a),
            Node::Checked(a) => encoding.checked(term, a),
        };
        let depth = node.operands().filter_map(|a| depths.get(&a)).max().map_or(0, |most| most + 1);
        depths.insert(term, depth);
        levels.resize_with(levels.len().max(depth + 1), Vec::new);
        levels[depth].push(smt.list(vec![symbol(smt, term), definition]));
    }
    let bind = |body, level| apply(smt, "let", [smt.list(level), body]);
    let body = levels.into_iter().rev().fold(symbol(smt, formula), bind);
    Query {
        declarations: variables.iter().map(|&v| (symbol(smt, v), encoding.sort(v))).collect(),
        assertion: smt.and_many(variables.iter().map(|&v| encoding.confine(v)).chain([body])),
        tactic: E::TACTIC,
    }
}

fn unexpected(smt: &Context, answer: SExpr) -> io::Error {
    io::Error::other(format!("it answered `{}`", smt.display(answer)))
}
