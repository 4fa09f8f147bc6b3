//! Random data sets in which nothing ties.

use mt_core::prelude::*;

use super::dataset::{Dataset, Label};

const MOST_CLASSES: usize = 4;
const MOST_ROWS: usize = 8;
const MOST_ATTRIBUTES: usize = 4;

/// Fractions are whole millionths, so that a report can show them in full.
const GRAIN: f64 = 1e6;

impl Generate for Dataset {
    fn generate(rng: &mut Rng) -> Self {
        let wholes = vecs(-20..=20, rng.draw(1..=MOST_ATTRIBUTES));
        let query = with_fractions(rng.draw(&wholes), MOST_CLASSES * MOST_ROWS);
        let classes = rng.draw(vecs(vecs(&wholes, 3..=MOST_ROWS), 2..=MOST_CLASSES));

        let mut training = Vec::new();
        for (class, rows) in classes.into_iter().enumerate() {
            let places = class * MOST_ROWS..;
            let rows = rows.into_iter().zip(places).map(|(row, place)| with_fractions(row, place));
            training.extend(rows.map(|row| (row, class as Label)));
        }
        let order = rng.draw(permutations(training.len()));
        Self::new(order.into_iter().map(|at| training[at].clone()), query)
    }
}

/// The fractions depend on a row's place and are not drawn, since draws lean to equal values and
/// shrink to them. Sines of whole numbers serve because no sum of some equals a sum of others.
fn with_fractions(wholes: Vec<i32>, place: usize) -> Vec<f64> {
    let value = |(whole, cell): (i32, usize)| {
        let fraction = (1000.0 * (cell as f64).sin()).rem_euclid(1.0);
        ((f64::from(whole) + fraction) * GRAIN).round() / GRAIN
    };
    wholes.into_iter().zip(1 + place * MOST_ATTRIBUTES..).map(value).collect()
}
