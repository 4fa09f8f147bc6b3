//! Makes terms, and folds those whose value is plain to see.

use num_bigint::BigInt;

use super::arithmetic::Op;
use super::interval::Interval;
use super::store::{Node, Term, Terms};

impl Terms {
    pub fn truth(&self, truth: bool) -> Term {
        self.boolean(Node::Truth(truth))
    }

    pub fn not(&self, a: Term) -> Term {
        match self.node(a) {
            Node::Truth(truth) => self.truth(!truth),
            Node::Not(inner) => inner,
            _ => self.boolean(Node::Not(a)),
        }
    }

    pub fn and(&self, a: Term, b: Term) -> Term {
        match (self.node(a), self.node(b)) {
            (Node::Truth(true), _) | (_, Node::Truth(false)) => b,
            (_, Node::Truth(true)) | (Node::Truth(false), _) => a,
            (left, right) if left == Node::Not(b) || right == Node::Not(a) => self.truth(false),
            _ if a == b => a,
            _ => self.boolean(Node::And(a, b)),
        }
    }

    pub fn and_not(&self, a: Term, b: Term) -> Term {
        self.and(a, self.not(b))
    }

    pub fn or(&self, a: Term, b: Term) -> Term {
        self.not(self.and_not(self.not(a), b))
    }

    pub fn all(&self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(self.truth(true), |all, term| self.and(all, term))
    }

    pub fn any(&self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(self.truth(false), |any, term| self.or(any, term))
    }

    /// Of two integers or of two truth values, as are [`equal`](Self::equal) and
    /// [`choose`](Self::choose).
    pub fn less(&self, a: Term, b: Term) -> Term {
        let (left, right) = (self.interval(a), self.interval(b));
        if self.node(a).is_boolean() {
            self.and_not(b, a)
        } else if a == b || left.min >= right.max {
            self.truth(false)
        } else if left.max < right.min {
            self.truth(true)
        } else {
            self.boolean(Node::Less(a, b))
        }
    }

    pub fn equal(&self, a: Term, b: Term) -> Term {
        let (a, b) = self.ordered(a, b);
        let (left, right) = (self.interval(a), self.interval(b));
        let is_number = |term| self.node(term) == Node::Number;
        match self.node(a) {
            _ if a == b => self.truth(true),
            node if node.is_boolean() => self.choose(a, b, self.not(b)),
            _ if left.max < right.min || right.max < left.min => self.truth(false),
            // So the test of an enum's variant turns back into the condition that chose it.
            Node::Choose(condition, yes, no)
                if is_number(b) && (is_number(yes) || is_number(no)) =>
            {
                self.choose(condition, self.equal(yes, b), self.equal(no, b))
            }
            _ => self.boolean(Node::Equal(a, b)),
        }
    }

    pub fn is(&self, a: Term, number: impl Into<BigInt>) -> Term {
        self.equal(a, self.number(number))
    }

    pub fn between(&self, a: Term, min: Term, max: Term) -> Term {
        self.not(self.or(self.less(a, min), self.less(max, a)))
    }

    pub fn within(&self, a: Term, interval: &Interval) -> Term {
        self.between(a, self.number(interval.min.clone()), self.number(interval.max.clone()))
    }

    pub fn number(&self, value: impl Into<BigInt>) -> Term {
        let value = value.into();
        self.intern(Node::Number, Interval::new(value.clone(), value))
    }

    pub fn variable(&self, number: usize, interval: Interval) -> Term {
        self.intern(Node::Variable(number), interval)
    }

    pub fn choose(&self, condition: Term, yes: Term, no: Term) -> Term {
        match (self.node(condition), self.node(yes), self.node(no)) {
            _ if yes == no => yes,
            (Node::Truth(true), ..) => yes,
            (Node::Truth(false), ..) => no,
            (Node::Not(opposite), ..) => self.choose(opposite, no, yes),
            (_, Node::Truth(true), _) => self.or(condition, no),
            (_, _, Node::Truth(true)) => self.or(self.not(condition), yes),
            (_, node, _) if node.is_boolean() => {
                self.or(self.and(condition, yes), self.and(self.not(condition), no))
            }
            _ => {
                let interval = self.interval(yes).hull(&self.interval(no));
                // A total that grows in branches stays a sum, whose terms a solver can reorder.
                let (ours, theirs) = (self.as_sums(yes), self.as_sums(no));
                let mut pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
                let Some((&(base, a), &(_, b))) = pairs.find(|(a, b)| a.0 == b.0) else {
                    return self.intern(Node::Choose(condition, yes, no), interval);
                };
                let grown = self.binary(Op::Add, base, self.choose(condition, a, b));
                self.checked(grown, &interval)
            }
        }
    }

    pub fn binary(&self, op: Op, a: Term, b: Term) -> Term {
        let (a, b) = if op.commutes() { self.ordered(a, b) } else { (a, b) };
        match (op, self.as_index(b)) {
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr, Some(0))
            | (Op::Mul | Op::Div, Some(1)) => a,
            (Op::Sub | Op::Xor, _) if a == b => self.number(0),
            _ => {
                let interval = op.interval(&self.interval(a), &self.interval(b));
                self.intern(Node::Binary(op, a, b), interval)
            }
        }
    }

    /// `interval` is that of an integer type.
    pub fn wrap(&self, a: Term, interval: &Interval) -> Term {
        match self.as_number(a) {
            Some(value) => self.number(interval.wrap(&value)),
            None if interval.covers(&self.interval(a)) => a,
            None => self.intern(Node::Wrap(a), interval.clone()),
        }
    }

    /// See [`Node::Checked`].
    pub fn checked(&self, a: Term, interval: &Interval) -> Term {
        let own = self.interval(a);
        if interval.covers(&own) {
            return a;
        }
        let common = Interval::new(interval.nearest(&own.min), interval.nearest(&own.max));
        self.intern(Node::Checked(a), common)
    }

    /// The ways to see a term as something that is no number, plus something.
    fn as_sums(&self, term: Term) -> Vec<(Term, Term)> {
        let zero = self.number(0);
        let mut sums = vec![(term, zero)];
        match self.node(term) {
            Node::Checked(inner) => sums.extend(self.as_sums(inner)),
            Node::Binary(Op::Add, a, b) => sums.extend([(a, b), (b, a)]),
            Node::Binary(Op::Sub, a, b) => sums.push((a, self.binary(Op::Sub, zero, b))),
            _ => {}
        }
        sums.retain(|&(base, _)| self.node(base) != Node::Number);
        sums
    }

    fn boolean(&self, node: Node) -> Term {
        self.intern(node, Interval::new(0, 1))
    }

    /// One order for the operands of a commutative operation, with a number last.
    fn ordered(&self, a: Term, b: Term) -> (Term, Term) {
        let rank = |term| (self.node(term) == Node::Number, term);
        if rank(a) <= rank(b) { (a, b) } else { (b, a) }
    }
}
