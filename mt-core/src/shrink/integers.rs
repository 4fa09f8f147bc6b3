//! Passes that bring whole numbers closer to zero.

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
        let mut numbers = of_role(&shrinker.best, role);
        numbers.retain(|number| number.size() > gap);
        sort_by(&mut numbers, &|a, b| a.value.cmp(&b.value));
        for cluster in numbers
            .chunk_by(|a, b| a.value.abs_diff(b.value) <= gap)
            .filter(|cluster| cluster.len() > 1)
        {
            lower(shrinker, cluster);
            if gap == 0 {
                try_other_side(shrinker, cluster);
            }
        }
    }
}

pub(super) fn lower_each(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(Whole::can_fall, &|shrinker, path| {
        let number = Vec::from_iter(Whole::at(&shrinker.best, path));
        lower(shrinker, &number);
        try_other_side(shrinker, &number);
    });
}

/// Moves the numbers in step, as far as the one nearest to its origin can go.
pub(super) fn lower(shrinker: &mut Shrinker<'_>, numbers: &[Whole]) -> bool {
    let Some(leader) = numbers.iter().min_by_key(|number| number.size()) else { return false };
    shrinker.least(leader.size(), &|case, size| {
        numbers.iter().try_for_each(|number| {
            number.set(case, number.following(leader, leader.size() - size)?)
        })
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
    shrinker.keeps(&|case| numbers.iter().try_for_each(|number| number.set(case, value)))
}

/// Shifts, negates or divides all of the numbers at once.
pub(super) fn slide(shrinker: &mut Shrinker<'_>) {
    let all = of_role(&shrinker.best, Role::Number);
    let Some(first) = all.iter().find(|number| number.size() > 0).cloned() else { return };
    let alike: Vec<Whole> =
        all.into_iter().filter(|n| (n.min, n.max) == (first.min, first.max)).collect();
    let mut change = |change: &dyn Fn(i128) -> Option<i128>| {
        shrinker.keeps(&|case| {
            alike.iter().try_for_each(|number| number.set(case, change(number.value)?))
        })
    };
    let _ = change(&|value| value.checked_sub(alike[0].value - first.origin()))
        || change(&i128::checked_neg)
        || change(&|value| Some(value / 2))
        || change(&|value| Some(value / 3));
}

/// Looks for lower values of a number beyond the passing ones that stop a bisection.
pub(super) fn jump(shrinker: &mut Shrinker<'_>) {
    let mut numbers = Whole::all(&shrinker.best);
    numbers.retain(|number| number.size() > 0);
    sort_by(&mut numbers, &|a, b| a.value.cmp(&b.value));
    let equal = numbers
        .chunk_by(|a, b| (a.value, a.role) == (b.value, b.role))
        .filter(|equal| equal.len() > 1);
    let _ = equal.chain(numbers.chunks(1)).any(|numbers| jump_together(shrinker, numbers));
}

fn jump_together(shrinker: &mut Shrinker<'_>, equal: &[Whole]) -> bool {
    let number = &equal[0];
    let (origin, size) = (number.origin(), number.size());
    let mut values: Vec<i128> = (1..=NEAR)
        .flat_map(|step| [origin.saturating_add(step), origin.saturating_sub(step)])
        .collect();
    if number.role == Role::Char {
        // Few characters are simple enough to be worth a search; those below `PRINTABLE` all are.
        values.extend(
            (NEAR as u32..chars::PRINTABLE).chain(PLAIN.map(chars::position)).map(i128::from),
        );
    } else {
        // The low digits alone, the high digits alone, and the value with one bit cleared.
        let powers = std::iter::successors(Some(10u128), |power| power.checked_mul(10))
            .take_while(|&power| power <= size);
        let digits = powers.flat_map(|power| [size % power, size / power, size - size % power]);
        let bits = (0..128).rev().map(|bit| size & !(1 << bit)).chain([size / 2]);
        values
            .extend(digits.chain(bits).filter_map(|lower| number.following(number, size - lower)));
    }
    values.retain(|value| value.abs_diff(origin) <= size && *value != number.value);
    if values.into_iter().any(|value| set_all(shrinker, equal, value)) {
        return true;
    }
    number.role == Role::Number
        && STRIDES.into_iter().filter(|&stride| stride < size).any(|stride| {
            let set = |case: &mut Choice, strides: u128| {
                let value = number.following(number, (size / stride - strides) * stride)?;
                equal.iter().try_for_each(|number| number.set(case, value))
            };
            let periodic = shrinker.keeps(&|case| set(case, size / stride - 1));
            if periodic {
                shrinker.least(size / stride - 1, &set);
            }
            periodic
        })
}

pub(super) fn of_role(case: &Choice, role: Role) -> Vec<Whole> {
    let mut numbers = Whole::all(case);
    numbers.retain(|number| number.role == role);
    numbers
}
