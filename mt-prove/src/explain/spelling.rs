//! Writes a term as an expression over the user's names.

use num_bigint::BigInt;

use super::names::Names;
use crate::terms::{Interval, Node, Op, Term, Width};

/// Binds more tightly than any operator.
const ATOM: u8 = 9;

impl Names<'_> {
    /// A term without branches, in parentheses unless it binds at least so tightly.
    pub fn text(&self, term: Term, least: u8) -> String {
        let interval = self.terms.interval(term);
        let (text, binding) = match self.terms.node(term) {
            _ if self.has(term) => (self.numbers[&term].clone(), ATOM),
            Node::Variable(_) => (format!("choice_of({})", self.picks[&term].name), ATOM),
            Node::Checked(inner) => return self.text(inner, least),
            // A `<` after a type would open its arguments.
            Node::Wrap(inner) => {
                (format!("{} as {}", self.text(inner, ATOM), type_name(&interval)), 0)
            }
            Node::Binary(Op::Sub, zero, inner) if self.terms.as_index(zero) == Some(0) => {
                (format!("-{}", self.text(inner, ATOM)), ATOM - 1)
            }
            Node::Binary(Op::Add, a, b)
                if self.terms.as_number(b).is_some_and(|b| b < BigInt::ZERO) =>
            {
                let (terms, (_, binding)) = (self.terms, operator(Op::Sub));
                (format!("{} - {}", self.text(a, binding), -&terms.interval(b).min), binding)
            }
            Node::Binary(op, a, b) => {
                let (symbol, binding) = operator(op);
                (
                    format!("{} {symbol} {}", self.text(a, binding), self.text(b, binding + 1)),
                    binding,
                )
            }
            _ => (number_name(&interval.min), ATOM),
        };
        if binding < least { format!("({text})") } else { text }
    }
}

fn operator(op: Op) -> (&'static str, u8) {
    match op {
        Op::Or => ("|", 1),
        Op::Xor => ("^", 2),
        Op::And => ("&", 3),
        Op::Shl => ("<<", 4),
        Op::Shr => (">>", 4),
        Op::Add => ("+", 5),
        Op::Sub => ("-", 5),
        Op::Mul => ("*", 6),
        Op::Div => ("/", 6),
        Op::Rem => ("%", 6),
    }
}

fn type_name(values: &Interval) -> String {
    format!("{}{}", if values.is_signed() { 'i' } else { 'u' }, values.bits())
}

/// The ends of the wider types are better known by name.
fn number_name(number: &BigInt) -> String {
    let types = [32, 64, 128]
        .into_iter()
        .flat_map(|bits| [true, false].map(|is_signed| Width { bits, is_signed }.interval()));
    let mut ends = types.filter_map(|values| match number {
        _ if *number == values.max => Some(format!("{}::MAX", type_name(&values))),
        _ if *number == values.min && values.is_signed() => {
            Some(format!("{}::MIN", type_name(&values)))
        }
        _ => None,
    });
    ends.next().unwrap_or_else(|| number.to_string())
}
