//! Lighting: nobody knows how bright a pixel should be, but a nearer lamp makes it brighter.
//!
//! A lamp hangs over a flat floor. Move it, at the same height: every pixel that it came closer to
//! gets brighter, and every pixel that it left gets darker. `#[inputs]` tells the relation where
//! the lamp was.

use mt_core::prelude::*;

/// Whole numbers keep the squared distances exact, so that a tie is a tie.
type Lamp = (i32, i32);
type Image = [[f64; SIZE]; SIZE];

const SIZE: usize = 4;
const HEIGHT: f64 = 3.0;
const CENTRE: f64 = 0.5;

fn lamps() -> impl Generator<Value = Lamp> {
    (-10..=10, -10..=10)
}

#[metamorphic(name = move_the_lamp, input = lamps(), transform = redraw(lamps()),
    relation = |before, after, #[inputs] (from, to)| nearer_is_brighter(before, after, from, to))]
fn render(lamp: Lamp) -> Image {
    shade(lamp, CENTRE)
}

/// Lights each pixel at its corner. The picture looks fine, and is half a pixel off.
#[metamorphic(name = move_the_lamp, input = lamps(), transform = redraw(lamps()), should_fail,
    relation = |before, after, #[inputs] (from, to)| nearer_is_brighter(before, after, from, to))]
fn faulty_render(lamp: Lamp) -> Image {
    shade(lamp, 0.0)
}

fn nearer_is_brighter(before: Image, after: Image, from: Lamp, to: Lamp) {
    for (x, y) in (0..SIZE).flat_map(|x| (0..SIZE).map(move |y| (x, y))) {
        let centre = (x as f64 + CENTRE, y as f64 + CENTRE);
        let nearness = squared_distance(from, centre).total_cmp(&squared_distance(to, centre));
        let brightness = after[y][x].total_cmp(&before[y][x]);
        assert!(
            nearness == brightness,
            "at pixel ({x}, {y}) the nearness is {nearness:?}, but the brightness is {brightness:?}"
        );
    }
}

/// Light falls with the square of the distance, and with the cosine of its angle to the floor.
fn shade(lamp: Lamp, offset: f64) -> Image {
    std::array::from_fn(|y| {
        std::array::from_fn(|x| {
            let ray = squared_distance(lamp, (x as f64 + offset, y as f64 + offset));
            let cosine = HEIGHT / ray.sqrt();
            cosine / ray
        })
    })
}

fn squared_distance(lamp: Lamp, (x, y): (f64, f64)) -> f64 {
    let (dx, dy) = (f64::from(lamp.0) - x, f64::from(lamp.1) - y);
    dx * dx + dy * dy + HEIGHT * HEIGHT
}
