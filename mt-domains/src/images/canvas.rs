//! What the image transforms share: a drawn amount, and pixels as floats.

use std::fmt::Debug;
use std::ops::RangeBounds;

use image::{Rgb32FImage, RgbImage};
use mt_core::prelude::*;

use super::picture::Image;

/// Channels from 0 to 255. On bytes, `imageproc` rounds down at each step, which darkens an image.
pub(super) type Canvas = Rgb32FImage;

pub(super) fn painting(paint: impl Fn(Canvas, &mut Rng) -> Canvas + 'static) -> Transform<Image> {
    Transform::new(move |image: Image, rng| {
        if image.is_empty() {
            return image;
        }
        let (width, height) = image.dimensions();
        let mut canvas = Canvas::new(width, height);
        canvas.iter_mut().zip(image.iter()).for_each(|(to, &from)| *to = from.into());
        let mut pixels = RgbImage::new(width, height);
        let canvas = paint(canvas, rng);
        pixels.iter_mut().zip(canvas.iter()).for_each(|(to, from)| *to = from.round() as u8);
        pixels.into()
    })
}

/// The `amounts` of the transform `name`, with a panic at any that has no meaning for it.
pub(super) fn within(
    name: &'static str,
    bounds: impl RangeBounds<f32> + Clone + Debug,
    amounts: impl Generator<Value = f32>,
) -> impl Generator<Value = f32> {
    amounts.map(move |amount| {
        assert!(
            amount.is_finite() && bounds.contains(&amount),
            "`{name}` drew {amount}; give it finite amounts in {bounds:?}"
        );
        amount
    })
}
