//! Draws the first sources that each selection picks in a square, for the manual.

use std::fs;

use mt_core::prelude::*;

use crate::regions::sources;

const POINTS: usize = 200;
const SIDE: f64 = 180.0;

pub fn run() {
    let selections = [
        ("uniform", max_min().candidates(1)),
        ("random()", random()),
        ("max_min()", max_min()),
        ("max_sum()", max_sum()),
        ("adaptive()", adaptive()),
    ];
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 220" font-family="monospace" font-size="15" text-anchor="middle"><rect width="1000" height="220" fill="#fff"/>"##,
    );
    for (left, (name, selection)) in (10..).step_by(200).zip(selections) {
        let (mut dots, mut count) = (String::new(), 0);
        sources(selection, 2, 1, |point| {
            dots += &format!("M{:.1} {:.1}h0", SIDE * point[0], SIDE * (1.0 - point[1]));
            count += 1;
            count < POINTS
        });
        svg += &format!(
            r##"
<g transform="translate({left} 10)"><rect width="{SIDE}" height="{SIDE}" fill="none" stroke="#999"/><text x="90" y="202">{name}</text><path stroke="#0969da" stroke-width="4" stroke-linecap="round" d="{dots}"/></g>"##
        );
    }
    fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/guide/selection.svg"),
        svg + "\n</svg>\n",
    )
    .expect("the plot");
}
