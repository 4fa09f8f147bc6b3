//! Transforms that change colours and leave everything in its place.

use image::Rgb;
use imageproc::drawing::draw_antialiased_line_segment_mut;
use imageproc::filter::gaussian_blur_f32;
use imageproc::pixelops::interpolate;
use mt_core::prelude::*;

use super::canvas::{painting, within};
use super::picture::Image;

const WHITE: f32 = 255.0;
const MID_GREY: f32 = WHITE / 2.0;

/// The grey of fog and of raindrops.
const HAZE: f32 = 200.0;
const DROP_OPACITY: f32 = 0.5;

/// A narrower blur moves no channel by half a level, and a far narrower one overflows its kernel.
const LEAST_BLUR: f32 = 0.1;

/// Adds a drawn share of full white, from -1 to 1, to every channel.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let light = |image: Image| image.iter().map(|&c| u32::from(c)).sum::<u32>();
/// let outcome = Check::new(images(4, 3), brightness(0.0..0.3), light, at_least()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn brightness(shares: impl Generator<Value = f32> + 'static) -> Transform<Image> {
    on_every_channel(within("brightness", -1.0..=1.0, shares), |c, share| c + share * WHITE)
}

/// Moves every channel away from mid grey by a drawn share of its distance. At -1, all is grey.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let bright = |image: Image| image.iter().filter(|&&c| c > 127).count();
/// let outcome = Check::new(images(4, 3), contrast(-0.5..0.5), bright, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn contrast(shares: impl Generator<Value = f32> + 'static) -> Transform<Image> {
    on_every_channel(within("contrast", -1.0.., shares), |c, share| c + share * (c - MID_GREY))
}

/// Blends the image with light grey, by a drawn density from 0 to 1.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let dark = |image: Image| image.iter().filter(|&&c| c < 50).count();
/// let outcome = Check::new(images(4, 3), fog(0.0..0.8), dark, at_most()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn fog(densities: impl Generator<Value = f32> + 'static) -> Transform<Image> {
    on_every_channel(within("fog", 0.0..=1.0, densities), |c, density| c + density * (HAZE - c))
}

/// A Gaussian blur, with a drawn standard deviation of up to 1000 pixels.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let peak = |image: Image| image.iter().copied().max();
/// let outcome = Check::new(images(4, 3), blur(0.0..1.0), peak, at_most()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn blur(deviations: impl Generator<Value = f32> + 'static) -> Transform<Image> {
    let deviations = within("blur", 0.0..=1000.0, deviations);
    painting(move |canvas, rng| match rng.draw(&deviations) {
        ..LEAST_BLUR => canvas,
        deviation => gaussian_blur_f32(&canvas, deviation),
    })
}

/// Draws a drawn number of raindrops: grey, half transparent streaks that all slant alike, each
/// an eighth of the image's height. It shrinks to the drops that matter.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let dark = |image: Image| image.iter().filter(|&&c| c < 50).count();
/// let outcome = Check::new(images(8, 8), rain(0..=10), dark, at_most()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn rain(drops: impl Generator<Value = usize> + 'static) -> Transform<Image> {
    painting(move |mut canvas, rng| {
        let (width, height) = (canvas.width() as i32, canvas.height() as i32);
        let fall = height / 8;
        let slant = rng.draw(-fall / 2..=fall / 2);
        let count = rng.draw(&drops);
        // Ranges would lean to one corner.
        for (x, y) in rng.draw(vecs((one_of(0..width), one_of(0..height)), count)) {
            let (end, blend) = ((x + slant, y + fall), |drop, ground, cover| {
                interpolate(drop, ground, cover * DROP_OPACITY)
            });
            draw_antialiased_line_segment_mut(&mut canvas, (x, y), end, Rgb([HAZE; 3]), blend);
        }
        canvas
    })
}

fn on_every_channel(
    amounts: impl Generator<Value = f32> + 'static,
    change: fn(f32, f32) -> f32,
) -> Transform<Image> {
    painting(move |mut canvas, rng| {
        let amount = rng.draw(&amounts);
        canvas.iter_mut().for_each(|channel| *channel = change(*channel, amount));
        canvas
    })
}
