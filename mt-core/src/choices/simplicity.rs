//! What makes one record of choices simpler than another.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::choice::Choice;

impl Choice {
    /// Simpler means fewer choices, and then smaller ones from left to right. No chain of ever
    /// simpler records is endless, which is why shrinking ends.
    pub fn cmp_simplicity(&self, other: &Choice) -> Ordering {
        self.size().cmp(&other.size()).then_with(|| self.cmp_ranks(other))
    }

    /// Compares the choices from left to right, whatever their number.
    pub fn cmp_ranks(&self, other: &Choice) -> Ordering {
        self.rank().cmp(&other.rank()).then_with(|| match (self, other) {
            (Self::Permutation(a), Self::Permutation(b)) => a.cmp(b),
            _ => {
                for (a, b) in self.children().iter().zip(other.children()) {
                    let order = a.cmp_ranks(b);
                    if order.is_ne() {
                        return order;
                    }
                }
                Ordering::Equal
            }
        })
    }

    /// Turns this choice into the simplest that its bounds allow.
    pub fn reset(&mut self) {
        match self {
            Self::Integer(integer) => integer.value = integer.origin(),
            Self::Float(float) => float.value = float.domain.origin(),
            Self::Permutation(order) => *order = (0..order.len()).collect(),
            Self::Foreign(_) => {}
            Self::List(items, lengths) => {
                items.truncate(lengths.min);
                items.iter_mut().for_each(Self::reset);
            }
            Self::Group(parts) => parts.iter_mut().for_each(Self::reset),
        }
    }

    /// Whether [`reset`](Self::reset) would change nothing.
    pub fn is_simplest(&self) -> bool {
        match self {
            Self::Integer(integer) => integer.value == integer.origin(),
            Self::Float(float) => float.value.to_bits() == float.domain.origin().to_bits(),
            Self::Permutation(order) => order.is_sorted(),
            Self::Foreign(_) => true,
            Self::List(items, lengths) if items.len() > lengths.min => false,
            Self::List(children, _) | Self::Group(children) => {
                children.iter().all(Self::is_simplest)
            }
        }
    }

    /// A hash of the values and their nesting, but not of their bounds. It lasts for one process.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for node in self.nodes() {
            let (kind, value) = match node {
                Self::Integer(integer) => (0, integer.value as u128),
                Self::Float(float) => (1, float.value.to_bits().into()),
                Self::Permutation(order) => {
                    order.iter().for_each(|&from| hasher.write_usize(from));
                    (2, order.len() as u128)
                }
                Self::List(items, _) => (3, items.len() as u128),
                Self::Group(parts) => (4, parts.len() as u128),
                Self::Foreign(foreign) => {
                    foreign.hash(&mut hasher);
                    (5, 0)
                }
            };
            hasher.write_u8(kind);
            hasher.write_u128(value);
        }
        hasher.finish()
    }

    /// Counts the nodes, and each item that a permutation moves.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Permutation(order) => {
                order.iter().enumerate().filter(|&(to, &from)| to != from).count()
            }
            _ => self.children().iter().map(Self::size).sum(),
        }
    }

    /// The kind of choice, so that unlike ones are ordered too, and its distance from the simplest.
    fn rank(&self) -> (u8, u128, bool) {
        match self {
            Self::Integer(integer) => {
                (0, integer.value.abs_diff(integer.origin()), integer.value < 0)
            }
            Self::Float(float) => (1, float.rank(), false),
            Self::Permutation(order) => (2, order.len() as u128, false),
            Self::Foreign(foreign) => (3, u128::MAX - foreign.steps.len() as u128, false),
            Self::List(children, _) | Self::Group(children) => (4, children.len() as u128, false),
        }
    }
}
