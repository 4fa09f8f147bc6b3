//! An image that a report can show.

use std::fmt;
use std::io::Cursor;
use std::ops::Deref;

use image::{ImageFormat, Rgb, RgbImage};
use imageproc::drawing::draw_filled_rect_mut;
use imageproc::rect::Rect;
use mt_core::prelude::*;

/// An [`RgbImage`] that a failure report writes as a PNG file, in place of listing its bytes.
///
/// ```
/// use image::RgbImage;
/// use mt_domains::images::Image;
///
/// let image = Image::from(RgbImage::new(4, 3));
/// assert_eq!(image.width(), 4);
/// assert!(format!("{image:?}").starts_with("Image(4x3, #"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image(RgbImage);

impl From<RgbImage> for Image {
    fn from(pixels: RgbImage) -> Self {
        Self(pixels)
    }
}

impl From<Image> for RgbImage {
    fn from(image: Image) -> Self {
        image.0
    }
}

impl Deref for Image {
    type Target = RgbImage;

    fn deref(&self) -> &RgbImage {
        &self.0
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // PNG has no form for an image without pixels.
        if !self.is_empty() {
            mt_core::attach("png", || {
                let mut png = Cursor::new(Vec::new());
                self.write_to(&mut png, ImageFormat::Png).expect("memory takes any RGB image");
                png.into_inner()
            });
        }
        // The engine tells outputs and saved sources apart by their text, so the digest must not
        // change between releases of Rust, as that of `DefaultHasher` may.
        let digest = self.iter().fold(1u32, |digest, &c| digest.wrapping_mul(257) ^ u32::from(c));
        write!(f, "Image({}x{}, #{digest:08x})", self.width(), self.height())
    }
}

/// Images of up to eight coloured rectangles on a coloured ground. They shrink towards plain black.
///
/// ```
/// # use mt_core::prelude::*;
/// # use mt_domains::images::images;
/// assert!(images(8, 6).samples(1).take(20).all(|image| image.dimensions() == (8, 6)));
/// ```
///
/// # Panics
///
/// If `width` or `height` is 0.
#[track_caller]
pub fn images(width: u32, height: u32) -> impl Generator<Value = Image> {
    assert!(width > 0 && height > 0, "`images` needs a size above 0, but has {width}x{height}");
    let colour = any::<[u8; 3]>().map(Rgb);
    let rectangle = (0..width, 0..height, 1..=width, 1..=height)
        .map(|(x, y, width, height)| Rect::at(x as i32, y as i32).of_size(width, height));
    (colour.clone(), vecs((rectangle, colour), ..=8)).map(move |(ground, rectangles)| {
        let mut pixels = RgbImage::from_pixel(width, height, ground);
        for (rectangle, colour) in rectangles {
            draw_filled_rect_mut(&mut pixels, rectangle, colour);
        }
        Image(pixels)
    })
}
