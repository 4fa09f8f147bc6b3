//! Goes through all the records that a generator can make.
//!
//! Only playing a record shows what follows a choice. So each step changes one choice, and leaves
//! those behind it for playback to fill with the simplest.

use super::choice::{Choice, Integer};

/// Playback makes the simplest of it, whatever is drawn.
const UNSET: Choice = Choice::Group(Vec::new());

impl Choice {
    /// How many records there would be if all had the shape of this one.
    pub fn alternatives(&self) -> f64 {
        let mut count = match self {
            Self::Integer(Integer { min, max, .. }) => max.abs_diff(*min) as f64 + 1.0,
            Self::Float(_) | Self::Foreign(_) => f64::INFINITY,
            Self::Permutation(order) => (1..order.len() + 1).fold(1.0, |count, n| count * n as f64),
            Self::List(_, lengths) => (lengths.max - lengths.min) as f64 + 1.0,
            Self::Group(_) => 1.0,
        };
        for child in self.children() {
            count *= child.alternatives();
        }
        count
    }

    /// Goes on to the next record, from the simplest on. False after the last, and `None` if there
    /// is no end.
    pub fn advance(&mut self) -> Option<bool> {
        Some(match self {
            Self::Integer(integer) => {
                let is_last = integer.value == integer.max;
                integer.value = if is_last { integer.min } else { integer.value + 1 };
                integer.value != integer.origin()
            }
            Self::Float(_) | Self::Foreign(_) => return None,
            Self::Permutation(order) => next_permutation(order),
            Self::Group(parts) => advance_last(parts)?,
            Self::List(items, lengths) => {
                let len = items.len();
                let has_more = advance_last(items)?;
                items.resize(if has_more { len } else { len + 1 }, UNSET);
                has_more || len < lengths.max
            }
        })
    }
}

/// Advances the last part that has a next, and drops those behind it.
fn advance_last(parts: &mut Vec<Choice>) -> Option<bool> {
    while let Some(last) = parts.last_mut() {
        if last.advance()? {
            return Some(true);
        }
        parts.pop();
    }
    Some(false)
}

/// In the order of a dictionary.
fn next_permutation(order: &mut [usize]) -> bool {
    let mut tail = order.len().saturating_sub(1);
    while tail > 0 && order[tail - 1] > order[tail] {
        tail -= 1;
    }
    if tail == 0 {
        return false;
    }
    let mut greater = order.len() - 1;
    while order[greater] < order[tail - 1] {
        greater -= 1;
    }
    order.swap(tail - 1, greater);
    order[tail..].reverse();
    true
}
