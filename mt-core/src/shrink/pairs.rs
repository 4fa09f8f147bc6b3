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
            let mut moved = Vec::from_iter(Whole::at(&shrinker.best, &first.path));
            moved.extend(Whole::at(&shrinker.best, &second.path));
            lower(shrinker, &moved);
            return true;
        }
        // A product survives the halving of one factor, and a threshold may once the other is largest.
        let halved = first.following(first, first.size().div_ceil(2));
        let least = first.following(first, first.size() - 1);
        let product = first.value.checked_mul(second.value);
        let mut trade = |lower: Option<i128>, higher: Option<i128>| {
            shrinker.keeps(&|case| {
                first.set(case, lower?)?;
                second.set(case, higher?)
            })
        };
        trade(least, product)
            || trade(halved, second.value.checked_mul(2))
            || trade(first.following(first, 1), Some(second.max))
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
        let (near, far) = later.split_at(later.len().min(REACH));
        let mut improves = |second| improve(shrinker, first, second);
        // The last number is the best one to carry an amount, however far away it is.
        if first.size() > 0 && (near.iter().any(&mut improves) || far.last().is_some_and(improves))
        {
            numbers = of_role(&shrinker.best, Role::Number);
        }
        index += 1;
    }
}
