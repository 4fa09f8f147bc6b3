//! How soon each selection hits a region of failure in the unit cube.
//!
//! Until its first failure, a run's sources do not depend on where the region is. So each sequence
//! of sources serves many regions, and the intervals come from the means of the sequences.

use std::cell::RefCell;

use mt_bench::estimate::Estimate;
use mt_bench::table;
use mt_core::Selection;
use mt_core::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

const SEQUENCES: u64 = 50;
const REGIONS: usize = 100;
const DIMENSIONS: [usize; 8] = [1, 2, 3, 4, 5, 6, 8, 10];

/// A point pattern is this many small cubes.
const SPECKS: usize = 25;

pub type Point = Vec<f64>;
type Region = Box<dyn Fn(&[f64]) -> bool>;

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Block,
    Strip,
    Points,
}

pub fn run() {
    use Pattern::{Block, Points, Strip};
    let title = format!("the F-ratio, in {} trials", SEQUENCES as usize * REGIONS);
    // Without aging the cost grows with the square of the cases, so the small block ends early.
    compare(&format!("`max_min()`: {title}"), max_min, |dimensions| {
        &[(Block, 0.01), (Block, 0.001)][..if dimensions <= 6 { 2 } else { 1 }]
    });
    compare(&format!("`adaptive()`: {title}"), adaptive, |_| {
        &[
            (Block, 0.01),
            (Block, 0.001),
            (Strip, 0.01),
            (Strip, 0.001),
            (Points, 0.01),
            (Points, 0.001),
        ]
    });
    compare(
        &format!("Uniform sources, as a check on the method: {title}"),
        || max_min().candidates(1).aging(1),
        |_| &[(Block, 0.01), (Strip, 0.01), (Points, 0.01)],
    );
}

fn compare(
    title: &str,
    selection: fn() -> Selection<Point>,
    shapes: fn(usize) -> &'static [(Pattern, f64)],
) {
    let columns =
        Vec::from_iter(shapes(1).iter().map(|(pattern, volume)| format!("{pattern:?} {volume}")));
    table::heading(
        title,
        &Vec::from_iter(["Dimensions"].into_iter().chain(columns.iter().map(String::as_str))),
    );
    for dimensions in DIMENSIONS {
        let runs = Vec::from_iter(
            (0..SEQUENCES).map(|seed| ratios(selection(), dimensions, shapes(dimensions), seed)),
        );
        let mut cells = Vec::from_iter((0..runs[0].len()).map(|shape| {
            Estimate::of(&Vec::from_iter(runs.iter().map(|run| run[shape]))).to_string()
        }));
        cells.resize(columns.len(), String::new());
        table::row(&dimensions.to_string(), &cells);
    }
}

pub fn block_ratio(selection: fn() -> Selection<Point>, dimensions: usize, volume: f64) -> f64 {
    Estimate::of(&Vec::from_iter(
        (0..SEQUENCES)
            .map(|seed| ratios(selection(), dimensions, &[(Pattern::Block, volume)], seed)[0]),
    ))
    .mean
}

/// For each shape, the mean over its regions of the cases to the first hit, times its volume.
fn ratios(
    selection: Selection<Point>,
    dimensions: usize,
    shapes: &[(Pattern, f64)],
    seed: u64,
) -> Vec<f64> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut missed: Vec<Vec<Region>> = shapes
        .iter()
        .map(|&shape| (0..REGIONS).map(|_| region(shape, dimensions, &mut rng)).collect())
        .collect();
    let mut ratios = vec![0.0; shapes.len()];
    sources(selection, dimensions, seed, |point| {
        for ((missed, ratio), (_, volume)) in missed.iter_mut().zip(&mut ratios).zip(shapes) {
            *ratio += volume * missed.len() as f64 / REGIONS as f64;
            missed.retain(|region| !region(point));
        }
        missed.iter().any(|missed| !missed.is_empty())
    });
    ratios
}

/// Shows `wants_more` each source that the selection runs, until it says no.
pub fn sources(
    selection: Selection<Point>,
    dimensions: usize,
    seed: u64,
    wants_more: impl FnMut(&[f64]) -> bool,
) {
    let state = RefCell::new((wants_more, true));
    // The run ends at a failure, and one that does not repeat is not shrunk.
    let goes_on = |point: Point| {
        let (wants_more, is_running) = &mut *state.borrow_mut();
        if point.is_empty() || !*is_running {
            return true;
        }
        *is_running = wants_more(&point);
        *is_running
    };
    let check =
        Check::new(vecs(0.0..1.0, dimensions), Transform::new(|_, _| Vec::new()), goes_on, equal());
    assert_eq!(
        check.select(selection).run_with(Settings::new().seed(seed).cases(u64::MAX)).verdict(),
        Verdict::Flaky
    );
}

fn region((pattern, volume): (Pattern, f64), dimensions: usize, rng: &mut SmallRng) -> Region {
    match pattern {
        Pattern::Block => cube(volume, dimensions, rng),
        Pattern::Points => {
            let specks =
                Vec::from_iter((0..SPECKS).map(|_| cube(volume / SPECKS as f64, dimensions, rng)));
            Box::new(move |point| specks.iter().any(|speck| speck(point)))
        }
        Pattern::Strip => strip(volume, dimensions, rng),
    }
}

fn cube(volume: f64, dimensions: usize, rng: &mut SmallRng) -> Region {
    let side = volume.powf(1.0 / dimensions as f64);
    let corner = Vec::from_iter((0..dimensions).map(|_| rng.random_range(0.0..1.0 - side)));
    Box::new(move |point| point.iter().zip(&corner).all(|(x, low)| (*low..low + side).contains(x)))
}

/// A thin slab at a slant. Along one axis it has the same thickness everywhere, and so its volume.
fn strip(volume: f64, dimensions: usize, rng: &mut SmallRng) -> Region {
    let across = rng.random_range(0..dimensions);
    let slopes = Vec::from_iter((0..dimensions).map(|axis| {
        if axis == across { 0.0 } else { rng.random_range(-0.9..0.9) / (dimensions - 1) as f64 }
    }));
    let reach = slopes.iter().map(|slope| slope.abs() / 2.0).sum::<f64>();
    let middle = rng.random_range(reach..1.0 - volume - reach);
    Box::new(move |point| {
        let low =
            middle + point.iter().zip(&slopes).map(|(x, slope)| (x - 0.5) * slope).sum::<f64>();
        (low..low + volume).contains(&point[across])
    })
}
