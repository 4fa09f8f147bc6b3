//! Passes that make floats round. Once one is whole, the passes for integers take it on.

use super::shrinker::{Path, Shrinker};
use crate::choices::{Choice, Float};
use crate::sorting::sort_by;

/// Up to this size, a count of decimal steps is exact in a float.
const EXACT: f64 = (1u64 << 53) as f64;

/// The most decimal places that are tried one by one.
const PLACES: u32 = 17;

/// Cuts decimal places: from all floats at once, from equal ones together, and from each alone.
pub(super) fn round(shrinker: &mut Shrinker<'_>) {
    let all = shrinker.best.paths(&is_rough);
    if all.len() > 1 {
        for places in 0..3 {
            if change(shrinker, &all, &|value| to_places(value, places, f64::round)) {
                break;
            }
        }
    }
    for_equal_floats(shrinker, |shrinker, paths, float| {
        let special = [0.0, -0.0, 1.0, -1.0, f64::MAX, f64::MIN, f64::INFINITY, f64::NEG_INFINITY];
        let special = &special[..if float.value.is_finite() { 3 } else { special.len() }];
        if !special.iter().any(|&value| change(shrinker, paths, &|_| value)) {
            for places in 0..float.places().min(PLACES) {
                let mut cuts =
                    |cut| change(shrinker, paths, &|value| to_places(value, places, cut));
                if cuts(f64::trunc) || cuts(away_from_zero) {
                    break;
                }
            }
        }
        change(shrinker, paths, &f64::abs);
    });
}

/// Lowers the floats that have to keep a fraction, or are too large to count in.
pub(super) fn refine(shrinker: &mut Shrinker<'_>) {
    let all = shrinker.best.paths(&|node| matches!(node, Choice::Float(_)));
    shrinker.for_each(
        |node| matches!(node, Choice::Float(float) if float.value < 0.0),
        &|shrinker, path| {
            change(shrinker, &[path.to_vec()], &|_| -0.0);
        },
    );
    if let Some(first) = all
        .iter()
        .find_map(|path| float_at(&shrinker.best, path).filter(|float| float.value != 0.0))
    {
        // Moving all of them keeps their differences, and scaling them their ratios.
        let _ = change(shrinker, &all, &|value| value - first.value)
            || change(shrinker, &all, &|value| value - first.value.trunc())
            || change(shrinker, &all, &|value| value / first.value);
    }
    for_equal_floats(shrinker, |shrinker, paths, Float { value, .. }| {
        let Some(float) = float_at(&shrinker.best, &paths[0]).filter(|_| value.is_finite()) else {
            return;
        };
        let scale = 10f64.powi(float.places() as i32);
        let signed = |size: f64| size.copysign(value);
        if (1..=9).any(|tenths| change(shrinker, paths, &|_| f64::from(tenths) / 10.0))
            || change(shrinker, paths, &|value| {
                to_places(value.fract(), float.places(), f64::round)
            })
        {
            return;
        }
        if value.abs() * scale < EXACT {
            let steps = (value.abs() * scale).round() as u128;
            shrinker
                .least(steps, &|case, steps| set(case, paths, &|_| signed(steps as f64 / scale)));
        } else {
            // Fewer significant digits, and then the least size, since bits are ordered as sizes are.
            let shortened = |digits: usize| format!("{value:.digits$e}").parse().unwrap_or(value);
            let _ = (0..PLACES as usize)
                .any(|digits| change(shrinker, paths, &|_| shortened(digits)))
                || shrinker.least(value.abs().to_bits().into(), &|case, bits| {
                    set(case, paths, &|_| signed(f64::from_bits(bits as u64)))
                });
        }
    });
}

/// Whether the node is a float that the passes for integers cannot make simpler.
fn is_rough(node: &Choice) -> bool {
    let Choice::Float(Float { value, .. }) = *node else { return false };
    let rough =
        value.fract() != 0.0 || value.abs() > EXACT || (value == 0.0 && value.is_sign_negative());
    rough && !node.is_simplest()
}

/// Visits each set of equal rough floats, and then each rough float alone.
fn for_equal_floats(shrinker: &mut Shrinker<'_>, visit: fn(&mut Shrinker<'_>, &[Path], Float)) {
    let (best, mut paths) = (shrinker.best.clone(), shrinker.best.paths(&is_rough));
    let bits = |path: &Path| float_at(&best, path).map(|float| float.value.to_bits());
    sort_by(&mut paths, &|a, b| bits(a).cmp(&bits(b)));
    let visit = |shrinker: &mut Shrinker<'_>, paths: &[Path]| {
        if let Some(float) = float_at(&shrinker.best, &paths[0]) {
            visit(shrinker, paths, float);
        }
    };
    for equal in paths.chunk_by(|a, b| bits(a) == bits(b)) {
        if equal.len() > 1 {
            visit(shrinker, equal);
        }
    }
    shrinker.for_each(is_rough, &|shrinker, path| visit(shrinker, &[path.to_vec()]));
}

fn float_at(case: &Choice, path: &[usize]) -> Option<Float> {
    match case.at(path)? {
        Choice::Float(float) => Some(*float),
        _ => None,
    }
}

fn change(shrinker: &mut Shrinker<'_>, paths: &[Path], change: &dyn Fn(f64) -> f64) -> bool {
    shrinker.keeps(&|case| set(case, paths, change))
}

fn set(case: &mut Choice, paths: &[Path], change: &dyn Fn(f64) -> f64) -> Option<()> {
    for path in paths {
        let Choice::Float(float) = case.at_mut(path)? else { return None };
        float.value = float.domain.admit(change(float.value));
    }
    Some(())
}

fn to_places(value: f64, places: u32, cut: fn(f64) -> f64) -> f64 {
    let scale = 10f64.powi(places as i32);
    // Adding zero turns -0.0 into 0.0.
    cut(value * scale) / scale + 0.0
}

fn away_from_zero(value: f64) -> f64 {
    value.abs().ceil().copysign(value)
}
