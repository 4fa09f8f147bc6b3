//! Transforms that move the scene within a frame of the same size.

use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp};
use mt_core::prelude::*;

use super::canvas::{painting, within};
use super::picture::Image;

/// Enlarges the scene about its centre by a drawn share: 0.1 by a tenth, and -0.5 to half its size.
///
/// Like the other changes of pose, it keeps the frame's size and fills what comes into view with
/// the nearest pixel of the edge.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let centre = |image: Image| image[(1, 1)];
/// let outcome = Check::new(images(3, 3), scaling(-0.5..0.5), centre, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn scaling(shares: impl Generator<Value = f32> + 'static) -> Transform<Image> {
    let factors = within("scaling", -0.99.., shares).map(|share| 1.0 + share);
    about_the_centre(factors.map(|factor| Projection::scale(factor, factor)))
}

/// Turns the scene clockwise about its centre, by a drawn number of degrees.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let centre = |image: Image| image[(1, 1)];
/// let outcome = Check::new(images(3, 3), rotation(-30.0..30.0), centre, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn rotation(degrees: impl Generator<Value = f32> + 'static) -> Transform<Image> {
    let angles = within("rotation", .., degrees).map(f32::to_radians);
    about_the_centre(angles.map(Projection::rotate))
}

/// Moves the scene `right` and `down`, by drawn numbers of pixels.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let corner = |image: Image| image[(0, 0)];
/// let outcome = Check::new(images(3, 3), translation(0.0..2.0, 0.0..2.0), corner, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn translation(
    right: impl Generator<Value = f32> + 'static,
    down: impl Generator<Value = f32> + 'static,
) -> Transform<Image> {
    let offsets =
        (within("translation", -1e9..=1e9, right), within("translation", -1e9..=1e9, down));
    about_the_centre(offsets.map(|(x, y)| Projection::translate(x, y)))
}

/// Leans the scene: each row moves right by a drawn share of its height above the centre.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::images::*};
/// let middle_row = |image: Image| [0, 1, 2].map(|x| image[(x, 1)]);
/// let outcome = Check::new(images(3, 3), shear(-0.5..0.5), middle_row, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
pub fn shear(shares: impl Generator<Value = f32> + 'static) -> Transform<Image> {
    about_the_centre(within("shear", -1000.0..=1000.0, shares).map(|share| {
        let matrix = [1.0, -share, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
        Projection::from_matrix(matrix).expect("a shear can be undone")
    }))
}

fn about_the_centre(moves: impl Generator<Value = Projection> + 'static) -> Transform<Image> {
    painting(move |canvas, rng| {
        let [x, y] = [canvas.width(), canvas.height()].map(|size| (size - 1) as f32 / 2.0);
        let centred =
            Projection::translate(x, y) * rng.draw(&moves) * Projection::translate(-x, -y);
        warp(&canvas, centred, Interpolation::Bilinear, Border::Replicate)
    })
}
