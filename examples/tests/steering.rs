//! Steering from a camera image: the weather does not move the road.
//!
//! Nobody has the right angle for every frame. But other light, rain, fog or a slightly shaken
//! camera must leave it within a few degrees. No such system gets every frame right, so `tolerate`
//! lets a share of them fail. A failing frame is written as a PNG file. Run with `--features images`.

#![cfg(feature = "images")]

use image::{Rgb, RgbImage};
use mt_core::prelude::*;
use mt_domains::images::{
    Image, blur, brightness, contrast, fog, rain, rotation, scaling, shear, translation,
};

const WIDTH: u32 = 24;
const HEIGHT: u32 = 16;

/// A white line on asphalt, in sun or shade.
fn frames() -> impl Generator<Value = Image> {
    (-0.5..0.5, -2.0..2.0, 0.7..1.0).map(|(slope, offset, daylight): (f32, f32, f32)| {
        Image::from(RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
            let (right, ahead) = (x as f32 - WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0 - y as f32);
            let paint = (2.0 - (right - offset - slope * ahead).abs()).clamp(0.0, 1.0);
            Rgb([(daylight * (70.0 + 180.0 * paint)) as u8; 3])
        }))
    })
}

fn steady() -> Relation<f32> {
    approx_abs(4.0)
}

#[metamorphic(input = frames(), transform = brightness(-0.3..0.3), relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = contrast(-0.5..0.5), relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = blur(0.0..1.5), relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = rain(1..=8), relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = fog(0.0..0.9), relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = scaling(-0.1..0.1), relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = rotation(-2.0..2.0), relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = translation(-2.0..2.0, -1.0..1.0),
    relation = steady(), tolerate = 0.1)]
#[metamorphic(input = frames(), transform = shear(-0.03..0.03), relation = steady(), tolerate = 0.1)]
fn steer(frame: &Image) -> f32 {
    let (darkest, brightest) = (frame.iter().min().unwrap(), frame.iter().max().unwrap());
    follow_the_line(frame, darkest.midpoint(*brightest))
}

/// Takes all above one fixed level for paint. That is right on every clear frame.
#[metamorphic(input = frames(), transform = fog(0.0..0.9), relation = steady(), tolerate = 0.1,
    should_fail)]
fn faulty_steer(frame: &Image) -> f32 {
    follow_the_line(frame, 90)
}

/// Degrees to the right: from the paint in the near half of the frame to that in the far half.
fn follow_the_line(frame: &Image, asphalt: u8) -> f32 {
    let centre = |rows: std::ops::Range<u32>| {
        let (mut sum_x, mut sum_y, mut total) = (0.0, 0.0, f32::EPSILON);
        for (x, y, pixel) in frame.enumerate_pixels().filter(|(_, y, _)| rows.contains(y)) {
            let paint = f32::from(pixel[0].saturating_sub(asphalt));
            (sum_x, sum_y) = (sum_x + paint * x as f32, sum_y + paint * y as f32);
            total += paint;
        }
        (sum_x / total, sum_y / total)
    };
    let (far, near) = (centre(0..HEIGHT / 2), centre(HEIGHT / 2..HEIGHT));
    (far.0 - near.0).atan2(near.1 - far.1).to_degrees()
}
