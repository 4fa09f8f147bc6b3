//! Changes of light, weather and the camera's pose, on `image` and `imageproc`.
//!
//! Each transform takes a generator of its amount. An amount of 0 changes nothing, so a failure
//! shrinks towards a milder change. An [`Image`] in a failure is written as a PNG file, which the
//! report names.
//!
//! ```test_harness
//! use mt_core::metamorphic;
//! use mt_domains::images::{Image, fog, images};
//!
//! #[metamorphic(input = images(8, 6), transform = fog(0.0..0.8), relation = at_most())]
//! fn range_of_red(image: &Image) -> u8 {
//!     let reds = || image.pixels().map(|pixel| pixel[0]);
//!     reds().max().unwrap() - reds().min().unwrap()
//! }
//! ```

mod canvas;
mod light;
mod picture;
mod pose;

pub use light::{blur, brightness, contrast, fog, rain};
pub use picture::{Image, images};
pub use pose::{rotation, scaling, shear, translation};
