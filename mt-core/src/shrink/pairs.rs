//! Passes that change two numbers at once, keeping their sum or their difference.

use super::integers::{lower, of_role};
use super::shrinker::Shrinker;
use super::whole::Whole;
use crate::choices::{Choice, Role};

/// How many later numbers each is paired with, so that the passes stay linear.
const REACH: usize = 6;

/// Moves an amount from one number to a later one.
pub(super) fn redistribute(shrinker: &mut Shrinker<'_>) {
    for_each_pair(shrinker, |shrinker, giver, taker| {
        let give = |case: &mut Choice, amount: u128, wrap: bool| {
            let left = giver.following(giver, amount)?;
            let sum = taker.value.checked_add(giver.value.checked_sub(left)?)?;
            let count = taker.max.checked_sub(taker.min).and_then(|span| span.checked_add(1));
            let sum = match count.filter(|_| wrap) {
                Some(count) => taker.min + sum.checked_sub(taker.min)?.rem_euclid(count),
                None => sum,
            };
            giver.set(case, left)?;
            taker.set(case, sum)
        };
        // The sum may be one that wraps around the type's range.
        let size = giver.size();
        shrinker.keeps(&|case| give(case, size, true))
            || (shrinker.keeps(&|case| give(case, 1, false)) && {
                shrinker.least(size - 1, &|case, left| give(case, size - left, false));
                true
            })
    });
}

/// Lowers two numbers by the same amount, or one while the other makes up for it.
pub(super) fn lower_together(shrinker: &mut Shrinker<'_>) {
    for_each_pair(shrinker, |shrinker, first, second| {
        let one_step = shrinker.keeps(&|case| {
            first.set(case, first.following(first, 1)?)?;
            second.set(case, second.following(first, 1)?)
        });
        if one_step {
            let moved = [first, second].map(|number| Whole::at(&shrinker.best, &number.path));
            lower(shrinker, &moved.into_iter().flatten().collect::<Vec<_>>());
            return true;
        }
        // A product survives the halving of one factor, and a threshold may once the other is largest.
        let halved = first.following(first, first.size().div_ceil(2));
        let least = first.following(first, first.size() - 1);
        let product = first.value.checked_mul(second.value);
        [
            (least, product),
            (halved, second.value.checked_mul(2)),
            (first.following(first, 1), Some(second.max)),
        ]
        .into_iter()
        .any(|(lower, higher)| {
            shrinker.keeps(&|case| {
                first.set(case, lower?)?;
                second.set(case, higher?)
            })
        })
    });
}

/// Offers `improve` each number that could be lower, with those that follow it, until it succeeds.
fn for_each_pair(
    shrinker: &mut Shrinker<'_>,
    improve: fn(&mut Shrinker<'_>, &Whole, &Whole) -> bool,
) {
    let mut numbers = of_role(&shrinker.best, Role::Number);
    let mut index = 0;
    while let Some(first) = numbers.get(index).filter(|_| !shrinker.is_spent()) {
        let later = &numbers[index + 1..];
        // The last number is the best one to carry an amount, however far away it is.
        let mut partners = later.iter().take(REACH).chain(later.iter().skip(REACH).next_back());
        if first.size() > 0 && partners.any(|second| improve(shrinker, first, second)) {
            numbers = of_role(&shrinker.best, Role::Number);
        }
        index += 1;
    }
}
