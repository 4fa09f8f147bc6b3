//! What choosing a source costs, and from which cost of the function on it pays.

use std::time::Instant;

use mt_bench::table;
use mt_core::Selection;
use mt_core::prelude::*;

use crate::regions::{Point, block_ratio, sources};

/// The cases that each figure is the mean of.
const WINDOW: u64 = 500;

pub fn run() {
    let ends = [1000, 10_000, 1_000_000];
    let selections = [
        ("`random()`", random(), 3),
        ("`adaptive()`", adaptive(), 3),
        ("`max_min()`", max_min(), 2),
        ("`max_min().aging(100)`", max_min().aging(100), 3),
    ];
    table::heading(
        "Microseconds for a case of two floats",
        &["Selection", "1,000th", "10,000th", "1,000,000th"],
    );
    for (name, selection, reach) in selections {
        let mut cells = Vec::from_iter(
            costs(selection, 2, &ends[..reach]).iter().map(|cost| format!("{cost:.2}")),
        );
        cells.resize(ends.len(), String::new());
        table::row(name, &cells);
    }

    // A run takes F * (choosing + case) with the selection, and 1 * case without.
    table::heading(
        "When `adaptive()` wins on the clock, for a block of volume 0.001",
        &["Dimensions", "Choosing, µs", "F-ratio", "From a case of, µs"],
    );
    for dimensions in [1, 2, 3, 6] {
        let (choosing, ratio) =
            (costs(adaptive(), dimensions, &[1000])[0], block_ratio(adaptive, dimensions, 0.001));
        table::row(
            &dimensions.to_string(),
            &[
                format!("{choosing:.0}"),
                format!("{ratio:.2}"),
                format!("{:.0}", choosing * ratio / (1.0 - ratio)),
            ],
        );
    }
}

/// Microseconds for a case, just before each of the `ends`.
fn costs(selection: Selection<Point>, dimensions: usize, ends: &[u64]) -> Vec<f64> {
    let (mut costs, mut cases, mut started) = (Vec::new(), 0, Instant::now());
    sources(selection, dimensions, 1, |_| {
        cases += 1;
        if cases + WINDOW == ends[costs.len()] {
            started = Instant::now();
        } else if cases == ends[costs.len()] {
            costs.push(started.elapsed().as_secs_f64() * 1e6 / WINDOW as f64);
        }
        costs.len() < ends.len()
    });
    costs
}
