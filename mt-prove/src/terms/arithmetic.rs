//! The operations on unbounded integers: their values, and the intervals of their results.

use num_bigint::BigInt;

use super::interval::Interval;

/// Division rounds toward zero, as Rust's does. By zero, it and the remainder give zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    /// The interval of the amount must lie within `0..=255`.
    Shl,
    Shr,
}

impl Op {
    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor)
    }

    pub fn apply(self, a: &BigInt, b: &BigInt) -> BigInt {
        let amount = || u8::try_from(b).expect("the amount of a shift has been checked");
        match self {
            Self::Div | Self::Rem if *b == BigInt::ZERO => BigInt::ZERO,
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Rem => a % b,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shl => a << amount(),
            Self::Shr => a >> amount(),
        }
    }

    /// `None` if the result is not an `i128`.
    pub fn apply_small(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Div | Self::Rem if b == 0 => Some(0),
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div => a.checked_div(b),
            Self::Rem => a.checked_rem(b),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::Shl => {
                Some(a << b.min(127)).filter(|shifted| a == 0 || (b < 127 && shifted >> b == a))
            }
            Self::Shr => Some(a >> b.min(127)),
        }
    }

    pub(super) fn interval(self, a: &Interval, b: &Interval) -> Interval {
        if a.min == a.max && b.min == b.max {
            return self.at_corners(a, b);
        }
        let magnitude = |of: &Interval| (-&of.min).max(of.max.clone());
        match self {
            Self::Div if b.contains(&BigInt::ZERO) && (a.is_signed() || b.is_signed()) => {
                Interval::new(-magnitude(a), magnitude(a))
            }
            Self::Div if b.contains(&BigInt::ZERO) => Interval::new(0, a.max.clone()),
            Self::Add | Self::Sub | Self::Mul | Self::Div | Self::Shl | Self::Shr => {
                self.at_corners(a, b)
            }
            Self::Rem => {
                let most = (magnitude(b) - 1u8).max(BigInt::ZERO);
                let within = Interval::new(-&most, most);
                Interval::new(within.nearest(&a.min), within.nearest(&a.max))
                    .hull(&Interval::new(0, 0))
            }
            Self::And | Self::Or | Self::Xor => {
                let masks = [a, b].into_iter().filter(|of| self == Self::And && !of.is_signed());
                let both = a.hull(b);
                match masks.map(|mask| &mask.max).min() {
                    Some(most) => Interval::new(0, most.clone()),
                    None => both.width().interval(),
                }
            }
        }
    }

    /// For an operation that is monotone in each operand while the other stays as it is.
    fn at_corners(self, a: &Interval, b: &Interval) -> Interval {
        let mut corners = [(&a.min, &b.min), (&a.min, &b.max), (&a.max, &b.min), (&a.max, &b.max)]
            .map(|(a, b)| self.apply(a, b));
        corners.sort();
        let [min, .., max] = corners;
        Interval { min, max }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_lies_within_the_interval_of_its_operation() {
        let ends = [-5, -2, -1, 0, 1, 4];
        let ranges: Vec<(i32, i32)> = ends
            .iter()
            .flat_map(|&min| {
                ends.iter().filter(move |&&max| min <= max).map(move |&max| (min, max))
            })
            .collect();
        use Op::*;
        for op in [Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr] {
            for (&a, &b) in ranges.iter().flat_map(|a| ranges.iter().map(move |b| (a, b))) {
                if matches!(op, Shl | Shr) && b.0 < 0 {
                    continue;
                }
                let interval = op.interval(&Interval::new(a.0, a.1), &Interval::new(b.0, b.1));
                for (x, y) in (a.0..=a.1).flat_map(|x| (b.0..=b.1).map(move |y| (x, y))) {
                    let result = op.apply(&x.into(), &y.into());
                    assert!(interval.contains(&result), "{x} {op:?} {y} of {a:?} and {b:?}");
                    assert_eq!(op.apply_small(x.into(), y.into()).map(BigInt::from), Some(result));
                }
            }
        }
    }
}
