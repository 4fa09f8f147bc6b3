//! Passes that bring whole numbers closer to zero.

use std::cmp::Ordering;

use super::shrinker::Shrinker;
use super::whole::Whole;
use crate::choices::{Choice, Role, chars};
use crate::sorting::sort_by;

/// Numbers at most this far apart may owe a failure to their difference.
const CLUSTER_GAP: u128 = 16;

/// Every value this close to the origin is tried before a number is taken to be least.
const NEAR: i128 = 10;

/// Common periods of conditions, such as being odd or a multiple of ten.
const STRIDES: [u128; 15] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 100, 256];

/// The plainest member of each class of characters that code tells apart.
const PLAIN: [char; 18] = [
    '0',
    'A',
    ' ',
    '"',
    ',',
    '-',
    '.',
    '/',
    '\\',
    '\n',
    '\0',
    '\u{80}',
    'ß',
    'à',
    '\u{301}',
    '\u{800}',
    '一',
    '\u{10000}',
];

/// Replaces the numbers with 0, 1, 2, ... in the same order, which is all that comparisons see.
pub(super) fn compress(shrinker: &mut Shrinker<'_>) {
    for role in [Role::Number, Role::Char] {
        let numbers = of_role(&shrinker.best, role);
        let mut values: Vec<i128> = numbers.iter().map(|number| number.value).collect();
        sort_by(&mut values, &Ord::cmp);
        values.dedup();
        shrinker.attempt(&|case| {
            for number in &numbers {
                let rank = values.partition_point(|&value| value < number.value) as i128;
                number.set(case, rank.clamp(number.min, number.max))?;
            }
            Some(())
        });
    }
}

/// Lowers equal numbers together, and then numbers that lie close, keeping their differences.
pub(super) fn lower_clusters(shrinker: &mut Shrinker<'_>) {
    for (role, gap) in
        [(Role::Number, CLUSTER_GAP), (Role::Number, 0), (Role::Char, 0), (Role::Pick, 0)]
    {
        let mut numbers =
            Whole::all(&shrinker.best, &|number| number.role == role && number.size() > gap);
        sort_by(&mut numbers, &by_value);
        for cluster in numbers.chunk_by(|a, b| a.value.abs_diff(b.value) <= gap) {
            if cluster.len() == 1 {
                continue;
            }
            lower(shrinker, cluster);
            if gap == 0 {
                try_other_side(shrinker, cluster);
            }
        }
    }
}

pub(super) fn lower_each(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(Whole::can_fall, &|shrinker, path| {
        let number = Whole::at(&shrinker.best, path);
        lower(shrinker, number.as_slice());
        try_other_side(shrinker, number.as_slice());
    });
}

/// Moves the numbers in step, as far as the one nearest to its origin can go.
pub(super) fn lower(shrinker: &mut Shrinker<'_>, numbers: &[Whole]) -> bool {
    let Some(leader) = numbers.iter().min_by_key(|number| number.size()) else { return false };
    shrinker.least(leader.size(), &|case, size| {
        write(case, numbers, &|number| number.following(leader, leader.size() - size))
    })
}

/// Tries the next simpler value across zero for equal numbers: 2 for -2, and -1 for 2.
fn try_other_side(shrinker: &mut Shrinker<'_>, equal: &[Whole]) {
    let Some(now) = equal.first().and_then(|first| Whole::at(&shrinker.best, &first.path)) else {
        return;
    };
    let other = if now.value < 0 { now.value.saturating_neg() } else { 1 - now.value };
    if now.min < 0 && now.value != 0 {
        set_all(shrinker, equal, other);
    }
}

fn set_all(shrinker: &mut Shrinker<'_>, numbers: &[Whole], value: i128) -> bool {
    shrinker.keeps(&|case| write(case, numbers, &|_| Some(value)))
}

/// Gives each of the numbers its new value, unless one has none within its bounds.
fn write(
    case: &mut Choice,
    numbers: &[Whole],
    value_of: &dyn Fn(&Whole) -> Option<i128>,
) -> Option<()> {
    numbers.iter().try_for_each(|number| number.set(case, value_of(number)?))
}

/// Shifts, negates or divides all of the numbers at once.
pub(super) fn slide(shrinker: &mut Shrinker<'_>) {
    let mut alike = of_role(&shrinker.best, Role::Number);
    let Some(first) = alike.iter().find(|number| number.size() > 0).cloned() else { return };
    alike.retain(|number| (number.min, number.max) == (first.min, first.max));
    let mut change = |change: &dyn Fn(i128) -> Option<i128>| {
        shrinker.keeps(&|case| write(case, &alike, &|number| change(number.value)))
    };
    let _ = change(&|value| value.checked_sub(alike[0].value - first.origin()))
        || change(&i128::checked_neg)
        || change(&|value| Some(value / 2))
        || change(&|value| Some(value / 3));
}

/// Halves a `u128` whose top bit is a pick of its own, with and without its lowest bit.
pub(super) fn halve_wide(shrinker: &mut Shrinker<'_>) {
    let is_wide = |node: &Choice| match node.children() {
        [Choice::Integer(top), Choice::Integer(rest)] => top.value == 1 && rest.max == i128::MAX,
        _ => false,
    };
    shrinker.for_each(is_wide, &|shrinker, path| {
        for kept in [0, 1] {
            shrinker.attempt(&|case| {
                let [Choice::Integer(top), Choice::Integer(rest)] =
                    &mut case.at_mut(path)?.children_mut()?[..]
                else {
                    return None;
                };
                (top.value, rest.value) =
                    (0, top.value << 126 | rest.value >> 1 | rest.value & kept);
                Some(())
            });
        }
    });
}

/// Looks for lower values of a number beyond the passing ones that stop a bisection.
pub(super) fn jump(shrinker: &mut Shrinker<'_>) {
    let mut numbers = Whole::all(&shrinker.best, &|number| number.size() > 0);
    sort_by(&mut numbers, &by_value);
    for equal in numbers.chunk_by(|a, b| (a.value, a.role) == (b.value, b.role)) {
        if equal.len() > 1 && jump_together(shrinker, equal) {
            return;
        }
    }
    for alone in numbers.chunks(1) {
        if jump_together(shrinker, alone) {
            return;
        }
    }
}

fn jump_together(shrinker: &mut Shrinker<'_>, equal: &[Whole]) -> bool {
    let number = &equal[0];
    jump_targets(number).iter().any(|&value| set_all(shrinker, equal, value))
        || (number.role == Role::Number
            && STRIDES.iter().any(|&stride| lower_by_strides(shrinker, equal, stride)))
}

/// The values that are worth a try in place of `number`, in order.
fn jump_targets(number: &Whole) -> Vec<i128> {
    let (origin, size) = (number.origin(), number.size());
    let mut values = Vec::new();
    for step in 1..=NEAR {
        values.push(origin.saturating_add(step));
        values.push(origin.saturating_sub(step));
    }
    if number.role == Role::Char {
        // Few characters are simple enough to be worth a search; those below `PRINTABLE` all are.
        values.extend(NEAR..chars::PRINTABLE.into());
        for &plain in &PLAIN {
            values.push(chars::position(plain).into());
        }
    } else {
        // The low digits alone, the high digits alone, and the value with one bit cleared.
        let mut add = |lower: u128| values.extend(number.following(number, size - lower));
        for digits in 1..=size.ilog10() {
            let power = 10u128.pow(digits);
            add(size % power);
            add(size / power);
            add(size - size % power);
        }
        for bit in (0..u128::BITS).rev() {
            add(size & !(1 << bit));
        }
        // Without one of its bits, so that those above move down and those below stay.
        for bit in 0..size.checked_ilog2().unwrap_or(0) {
            add((size >> (bit + 1) << bit) | (size & ((1 << bit) - 1)));
        }
    }
    values.retain(|value| value.abs_diff(origin) <= size && *value != number.value);
    values
}

/// Lowers equal numbers by multiples of `stride`, if the case still fails one stride lower.
fn lower_by_strides(shrinker: &mut Shrinker<'_>, equal: &[Whole], stride: u128) -> bool {
    let number = &equal[0];
    let strides = number.size() / stride;
    let set = |case: &mut Choice, left: u128| {
        write(case, equal, &|_| number.following(number, (strides - left) * stride))
    };
    let periodic = stride < number.size() && shrinker.keeps(&|case| set(case, strides - 1));
    if periodic {
        shrinker.least(strides - 1, &set);
    }
    periodic
}

pub(super) fn of_role(case: &Choice, role: Role) -> Vec<Whole> {
    Whole::all(case, &|number| number.role == role)
}

fn by_value(a: &Whole, b: &Whole) -> Ordering {
    a.value.cmp(&b.value)
}
