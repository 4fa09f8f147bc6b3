//! Heat on a plate: a finer grid comes closer to the truth, whatever the truth is.
//!
//! The edges of a square plate are held at given temperatures, and the alternating-direction
//! implicit method solves Laplace's equation for the inside. Halve the mesh twice, and the points
//! that all three grids share must be seen to settle: the steps shrink, and no point's coarsest
//! temperature is between its two finer ones.

use mt_core::prelude::*;

/// Top, right, bottom and left.
type Edges = [f64; 4];
type Grid = Vec<Vec<f64>>;

/// The cells along a side of the coarsest grid.
const COARSE: usize = 4;
const TOLERANCE: f64 = 1e-6;
const MAX_ROUNDS: usize = 60;
/// The method converges with any positive value, and quickly on all three grids with this one.
const RHO: f64 = 0.5;

fn plates() -> impl Generator<Value = (Edges, usize)> {
    let edge = one_of([0.0, 50.0, 100.0]);
    from_fn(move |rng| (std::array::from_fn(|_| rng.draw(&edge)), COARSE))
}

#[metamorphic(name = settles, input = plates(), cases = 40,
    transform = [(identity(), scale(2)), (identity(), scale(4))], relation = converges())]
#[metamorphic(name = not_between, input = plates(), cases = 40,
    transform = [(identity(), scale(2)), (identity(), scale(4))], relation = coarsest_is_outside)]
fn temperatures(edges: Edges, cells: usize) -> Vec<f64> {
    solve(edges, cells, |u, v, i, j| u[i][j] - v[j][i])
}

/// Subtracts `u[j][i]` for `v[j][i]`, and so stops as soon as `u` equals its own transpose.
#[metamorphic(name = settles, input = plates(), cases = 500, should_fail,
    transform = [(identity(), scale(2)), (identity(), scale(4))], relation = converges())]
#[metamorphic(name = not_between, input = plates(), cases = 500, should_fail,
    transform = [(identity(), scale(2)), (identity(), scale(4))], relation = coarsest_is_outside)]
fn faulty_temperatures(edges: Edges, cells: usize) -> Vec<f64> {
    solve(edges, cells, |u, _, i, j| u[i][j] - u[j][i])
}

#[test]
fn the_usual_symmetric_plates_miss_the_fault() {
    for edges in [[50.0; 4], [100.0, 0.0, 100.0, 0.0], [100.0, 50.0, 0.0, 50.0]] {
        let (right, faulty) = (temperatures(edges, 16), faulty_temperatures(edges, 16));
        assert!(right.distance(&faulty, mt_core::Metric::Absolute) < 1e-4);
    }
}

fn coarsest_is_outside(coarse: Vec<f64>, fine: Vec<f64>, finest: Vec<f64>) {
    // An error of the iteration is no error of the mesh.
    let slack = 100.0 * TOLERANCE;
    for (point, ((t, a), b)) in coarse.into_iter().zip(fine).zip(finest).enumerate() {
        let between = a.min(b) + slack < t && t < a.max(b) - slack;
        assert!(!between, "at point {point}, {t:.3} is between {a:.3} and {b:.3}");
    }
}

/// The temperatures at the inner points of the coarsest grid, row by row.
fn solve(edges: Edges, n: usize, change: fn(&Grid, &Grid, usize, usize) -> f64) -> Vec<f64> {
    let [top, right, bottom, left] = edges;
    let mut u = plate(n, [top, right, bottom, left]);
    // `v` is stored transposed, so that one sweep along rows serves both directions.
    let mut v = plate(n, [left, bottom, right, top]);
    for _ in 0..MAX_ROUNDS {
        sweep(&u, &mut v);
        sweep(&v, &mut u);
        if (1..n).all(|i| (1..n).all(|j| change(&u, &v, i, j).abs() < TOLERANCE)) {
            break;
        }
    }
    let shared = || (1..COARSE).map(|k| k * n / COARSE);
    shared().flat_map(|i| shared().map(move |j| (i, j))).map(|(i, j)| u[i][j]).collect()
}

/// The first guess for the inside is the mean of the edges.
fn plate(n: usize, [top, right, bottom, left]: Edges) -> Grid {
    let mut row = vec![(top + right + bottom + left) / 4.0; n + 1];
    (row[0], row[n]) = (left, right);
    let mut grid = vec![row; n + 1];
    grid[0].fill(top);
    grid[n].fill(bottom);
    grid
}

/// Half a round: solves one tridiagonal system for each row of `to`, which is a column of `from`.
fn sweep(from: &Grid, to: &mut Grid) {
    let n = from.len() - 1;
    let mut weights = vec![0.0; n];
    for (i, row) in to.iter_mut().enumerate().take(n).skip(1) {
        for j in 1..n {
            let known = from[j][i - 1] + (RHO - 2.0) * from[j][i] + from[j][i + 1];
            weights[j] = 1.0 / (2.0 + RHO - weights[j - 1]);
            row[j] = (known + row[j - 1]) * weights[j];
        }
        for j in (1..n).rev() {
            row[j] += weights[j] * row[j + 1];
        }
    }
}
