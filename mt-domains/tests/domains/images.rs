use std::process::Command;

use image::{Rgb, RgbImage};
use mt_core::prelude::*;
use mt_domains::images::*;

use crate::{follow_ups, violations};

fn grey<const W: usize, const H: usize>(rows: [[u8; W]; H]) -> Image {
    RgbImage::from_fn(W as u32, H as u32, |x, y| Rgb([rows[y as usize][x as usize]; 3])).into()
}

fn changed(transform: Transform<Image>, image: &Image) -> Vec<Vec<u8>> {
    let follow_up = from_fn(|rng| transform.apply(image.clone(), rng)).samples(1).next().unwrap();
    follow_up.rows().map(|row| row.map(|pixel| pixel[0]).collect()).collect()
}

fn by(amount: f32) -> [Transform<Image>; 9] {
    let (drops, amount) = (just(amount.ceil() as usize), || just(amount));
    [
        brightness(amount()),
        contrast(amount()),
        fog(amount()),
        rain(drops),
        blur(amount()),
        scaling(amount()),
        rotation(amount()),
        translation(amount(), amount()),
        shear(amount()),
    ]
}

#[test]
fn an_amount_of_zero_or_nearly_so_changes_nothing() {
    let image = images(7, 4).samples(1).find(|image| image[(0, 0)] != image[(6, 3)]).unwrap();
    for transform in by(0.0).into_iter().chain([blur(just(1e-30))]) {
        assert_eq!(follow_ups(transform, &image)[0], image);
    }
}

#[test]
fn an_image_without_pixels_stays_as_it_is() {
    let image = Image::from(RgbImage::new(0, 3));
    for transform in by(0.5) {
        assert_eq!(follow_ups(transform, &image)[0], image);
    }
}

#[test]
fn blurring_and_moving_do_not_darken() {
    let image = grey([[101; 5]; 4]);
    for transform in by(0.37).into_iter().skip(4) {
        assert_eq!(changed(transform, &image), [[101; 5]; 4]);
    }
}

#[test]
fn light_changes_each_channel_and_saturates() {
    let image = grey([[0, 100, 250]]);
    assert_eq!(changed(brightness(just(0.2)), &image), [[51, 151, 255]]);
    assert_eq!(changed(brightness(just(-0.2)), &image), [[0, 49, 199]]);
    assert_eq!(changed(contrast(just(0.5)), &image), [[0, 86, 255]]);
    assert_eq!(changed(contrast(just(-1.0)), &image), [[128; 3]]);
    assert_eq!(changed(fog(just(0.5)), &image), [[100, 150, 225]]);
}

#[test]
fn a_blur_spreads_a_point_into_a_bell() {
    assert_eq!(changed(blur(just(1.0)), &grey([[0, 0, 200, 0, 0]])), [[11, 49, 81, 49, 11]]);
}

#[test]
fn a_raindrop_is_a_short_faint_streak_anywhere() {
    let mut tops = std::collections::BTreeSet::new();
    for image in follow_ups(rain(just(1)), &grey([[0; 2]; 8])) {
        let wet: Vec<_> = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0).collect();
        let (x, y, _) = wet[0];
        let streak = (y..8).take(2).map(|y| (x, y, &Rgb([100; 3])));
        assert_eq!(wet, Vec::from_iter(streak));
        tops.insert((x, y));
    }
    assert_eq!(tops.len(), 2 * 8);
}

#[test]
fn the_pose_changes_about_the_centre_in_the_documented_direction() {
    let image = grey([[10, 20, 30], [40, 50, 60], [70, 80, 90]]);
    let after = |transform| changed(transform, &image);
    assert_eq!(after(rotation(just(90.0))), [[70, 40, 10], [80, 50, 20], [90, 60, 30]]);
    assert_eq!(after(scaling(just(1.0))), [[30, 35, 40], [45, 50, 55], [60, 65, 70]]);
    assert_eq!(after(shear(just(1.0))), [[10, 10, 20], [40, 50, 60], [80, 90, 90]]);
    assert_eq!(
        after(translation(just(0.5), just(1.0))),
        [[10, 15, 25], [10, 15, 25], [40, 45, 55]]
    );
}

#[test]
fn a_senseless_amount_is_an_error_and_no_violation() {
    let outcome = Check::new(images(2, 2), fog(just(1.5)), |image| image, equal()).run();
    assert_eq!(outcome.verdict(), Verdict::Error);
    assert!(outcome.to_string().contains("`fog` drew 1.5; give it finite amounts in 0.0..=1.0"));
}

#[test]
fn rain_shrinks_to_one_drop_on_black() {
    let wet = |image: Image| image.pixels().filter(|pixel| pixel[0] >= 100).count();
    let check = Check::new(images(6, 6), rain(0..=40), wet, equal());
    let mut one_drop = RgbImage::new(6, 6);
    one_drop[(0, 0)] = Rgb([100; 3]);
    for outcome in violations(|settings| check.run_with(settings)) {
        assert_eq!(outcome.source().unwrap(), format!("{:?}", grey([[0; 6]; 6])));
        assert_eq!(outcome.follow_ups(), [format!("{:?}", Image::from(one_drop.clone()))]);
    }
}

#[metamorphic(input = just(grey([[0, 100]])), transform = fog(just(0.5)), should_fail)]
fn darkest(image: &Image) -> Option<u8> {
    image.iter().copied().min()
}

#[test]
fn a_report_names_the_failing_images_as_png_files() {
    let mut test = Command::new(std::env::current_exe().unwrap());
    let output = test.args(["darkest_metamorphic", "--nocapture"]).output().unwrap();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let written = |of: &str| {
        let named = report.lines().find_map(|line| line.split_once(of)).expect(&report).1;
        Image::from(image::open(named).unwrap().into_rgb8())
    };
    assert_eq!(written(" source: "), grey([[0, 100]]));
    assert_eq!(written(" follow-up: "), grey([[100, 150]]));
}
