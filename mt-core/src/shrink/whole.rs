//! Integers and whole floats, seen alike, so that one set of passes serves both.

use super::shrinker::Path;
use crate::choices::{Choice, Role};

/// Floats beyond this size are left to the passes for floats.
const LARGEST_FLOAT: f64 = 1e30;

/// A whole number somewhere in a case.
#[derive(Clone, Debug)]
pub(super) struct Whole {
    pub path: Path,
    pub value: i128,
    pub min: i128,
    pub max: i128,
    pub role: Role,
}

impl Whole {
    pub fn at(case: &Choice, path: &[usize]) -> Option<Self> {
        let (value, min, max, role) = parts(case.at(path)?)?;
        Some(Self { path: path.to_vec(), value, min, max, role })
    }

    /// The numbers that `wanted` accepts, in the order in which they were drawn.
    pub fn all(case: &Choice, wanted: &dyn Fn(&Self) -> bool) -> Vec<Self> {
        let paths = case.paths(&|node| parts(node).is_some());
        paths.iter().filter_map(|path| Self::at(case, path).filter(wanted)).collect()
    }

    /// Whether the node is a whole number that could be simpler.
    pub fn can_fall(node: &Choice) -> bool {
        parts(node).is_some_and(|(value, min, max, _)| value != 0.clamp(min, max))
    }

    pub fn origin(&self) -> i128 {
        0.clamp(self.min, self.max)
    }

    /// How far the value is from the origin.
    pub fn size(&self) -> u128 {
        self.value.abs_diff(self.origin())
    }

    /// The value moved by `amount` in the direction in which `leader` approaches its origin.
    pub fn following(&self, leader: &Self, amount: u128) -> Option<i128> {
        if leader.value < leader.origin() {
            self.value.checked_add_unsigned(amount)
        } else {
            self.value.checked_sub_unsigned(amount)
        }
    }

    /// Writes `value` in this number's place, if it is within the bounds.
    pub fn set(&self, case: &mut Choice, value: i128) -> Option<()> {
        match case.at_mut(&self.path).filter(|_| (self.min..=self.max).contains(&value))? {
            Choice::Integer(integer) => integer.value = value,
            Choice::Float(float) => float.value = float.domain.admit(value as f64),
            _ => return None,
        }
        Some(())
    }
}

fn parts(node: &Choice) -> Option<(i128, i128, i128, Role)> {
    match node {
        Choice::Integer(integer) => Some((integer.value, integer.min, integer.max, integer.role)),
        Choice::Float(float)
            if float.value.fract() == 0.0 && float.value.abs() <= LARGEST_FLOAT =>
        {
            let (min, max) = (float.domain.min.ceil() as i128, float.domain.max.floor() as i128);
            Some((float.value as i128, min, max, Role::Number))
        }
        _ => None,
    }
}
