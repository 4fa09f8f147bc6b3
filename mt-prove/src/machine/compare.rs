//! Equality and order of whole values, as the standard library and the derives define them.

use super::value::{Value, lost};
use crate::ir::Comparison;
use crate::terms::{Term, Terms};
use crate::unknown::Result;

/// When one value is less than another, and when it is equal.
#[derive(Clone, Copy)]
struct Order {
    less: Term,
    equal: Term,
}

impl Value {
    pub fn compare(&self, terms: &Terms, how: Comparison, other: &Self) -> Result<Term> {
        Ok(match how {
            Comparison::Equal => order(terms, self, other)?.equal,
            Comparison::NotEqual => terms.not(order(terms, self, other)?.equal),
            Comparison::Less => order(terms, self, other)?.less,
            Comparison::AtLeast => terms.not(order(terms, self, other)?.less),
            Comparison::Greater => order(terms, other, self)?.less,
            Comparison::AtMost => terms.not(order(terms, other, self)?.less),
        })
    }
}

impl Order {
    fn of(terms: &Terms, a: Term, b: Term) -> Self {
        Self { less: terms.less(a, b), equal: terms.equal(a, b) }
    }

    fn tie(terms: &Terms) -> Self {
        Self { less: terms.truth(false), equal: terms.truth(true) }
    }

    /// `next` decides where this is a tie.
    fn then(self, terms: &Terms, next: Self) -> Self {
        let less = terms.or(self.less, terms.and(self.equal, next.less));
        Self { less, equal: terms.and(self.equal, next.equal) }
    }

    /// A tie where the condition does not hold.
    fn only_if(self, terms: &Terms, condition: Term) -> Self {
        let equal = terms.or(terms.not(condition), self.equal);
        Self { less: terms.and(condition, self.less), equal }
    }
}

fn order(terms: &Terms, a: &Value, b: &Value) -> Result<Order> {
    let parts: Result<Vec<Order>> = match (a, b) {
        (Value::Scalar(a), Value::Scalar(b)) => return Ok(Order::of(terms, *a, *b)),
        (Value::Tuple(a), Value::Tuple(b)) => {
            a.iter().zip(&**b).map(|(a, b)| order(terms, a, b)).collect()
        }
        (Value::Enum { tag, variants }, Value::Enum { tag: other, variants: others }) => {
            let shared = variants.iter().filter_map(|(at, a)| Some((*at, a, others.get(at)?)));
            let fields =
                shared.map(|(at, a, b)| Ok(order(terms, a, b)?.only_if(terms, terms.is(*tag, at))));
            [Ok(Order::of(terms, *tag, *other))].into_iter().chain(fields).collect()
        }
        (Value::Sequence { len, items }, Value::Sequence { len: other, items: others }) => {
            let pairs = items.iter().zip(&**others).enumerate().map(|(index, (a, b))| {
                let exists = [*len, *other].map(|len| terms.less(terms.number(index), len));
                Ok(order(terms, a, b)?.only_if(terms, terms.all(exists)))
            });
            pairs.chain([Ok(Order::of(terms, *len, *other))]).collect()
        }
        _ => lost(),
    };
    Ok(parts?.into_iter().rfold(Order::tie(terms), |later, first| first.then(terms, later)))
}
