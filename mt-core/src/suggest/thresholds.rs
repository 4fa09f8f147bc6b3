//! Finds where the output jumps as one integer argument grows.
//!
//! A threshold breaks a relation such as "adding `k` changes nothing" for a few values only, which
//! random cases miss. But it lies between any two sources whose outputs differ.

use super::hypothesis::SearchContext;
use super::trial::{Goal, Job};
use super::trials::CaseId;
use super::value::{Shape, Value};
use crate::execute::Purpose;

/// For each argument, so many pairs of sources are tried, or for a slow function as few as one.
const PAIRS: (u64, u64) = (16, 1);

/// Between those of the hypotheses and those of the laws. Each pair has a lane, so that no two calls share an id.
const FIRST_LANE: u64 = 1 << 19;

/// The sources on both sides of some jumps. None under `input`, which may have gaps.
#[inline]
pub(super) fn around_jumps(context: &mut SearchContext<'_, '_>) -> Vec<Vec<Value>> {
    let (mut found, count) = (Vec::new(), context.domain.sound.len());
    if context.descriptor.has_input || count == 0 {
        return found;
    }
    for index in 0..context.domain.signature.shapes.len() {
        // A `char` is an integer here too, but not every integer between two is a `char`.
        if !matches!(context.domain.signature.shapes[index], Shape::Number(_)) {
            continue;
        }
        let (busy, mut pair) = (context.trials.busy, 0);
        while context.wants(pair, PAIRS, busy) {
            // Sources go from small to large, so these two are half that order apart.
            let first = pair as usize * count / PAIRS.0 as usize;
            let [source, other] =
                [first, first + count / 2].map(|at| &context.domain.sound[at % count]);
            if let (&Value::Integer(from), &Value::Integer(to)) = (&source[index], &other[index]) {
                let lane = FIRST_LANE + index as u64 * PAIRS.0 + pair;
                let ends = bisect(context, lane, &source.clone(), index, [from, to]);
                found.extend(ends.into_iter().flatten());
            }
            pair += 1;
        }
    }
    found
}

/// Keeps the half over which the output changes more, until the ends are neighbours.
#[inline]
fn bisect(
    context: &mut SearchContext<'_, '_>,
    lane: u64,
    source: &[Value],
    index: usize,
    mut ends: [i128; 2],
) -> Option<[Vec<Value>; 2]> {
    let with = |number| {
        let mut source = source.to_vec();
        source[index] = Value::Integer(number);
        source
    };
    let mut id = CaseId { lane, number: 0 };
    let mut output = |number| {
        id.number += 1;
        let (source, domain) = (with(number), &context.domain);
        let admits = &|_, input: &[Value]| domain.admits(input);
        let job = Job { source: Some(&source), goal: Goal::Call, admits, purpose: Purpose::Search };
        context.trials.run(id, job).1.output?.1
    };
    let mut outputs = [output(ends[0])?, output(ends[1])?];
    if outputs[0].gap(&outputs[1]) == 0.0 {
        return None;
    }
    while ends[0].abs_diff(ends[1]) > 1 {
        let middle = ends[0].midpoint(ends[1]);
        let between = output(middle)?;
        let side = usize::from(change(&outputs[0], &between) > change(&outputs[1], &between));
        (ends[side], outputs[side]) = (middle, between);
    }
    Some(ends.map(with))
}

/// All integers that differ have the same gap, so their difference decides.
#[inline]
fn change(from: &Value, to: &Value) -> (f64, Option<f64>) {
    (from.gap(to), from.first_number().zip(to.first_number()).map(|(a, b)| (a - b).abs()))
}
