//! Each violation again, without the framework. These tests assert the wrong results.

use bytesize::ByteSize;
use half::f16;
use heck::ToSnakeCase;
use kurbo::{ParamCurveArclen, Point, QuadBez, Shape, Triangle};

#[test]
fn kurbo_gives_a_straight_curve_no_length() {
    let (start, end) = ((0.3, 0.0), (0.4, 0.0));
    assert!(QuadBez::new(start, end, end).arclen(1e-9).is_nan());
    assert!((QuadBez::new(end, end, start).arclen(1e-9) - 0.1).abs() < 1e-13);
}

#[test]
fn kurbo_puts_a_far_point_inside_a_collapsed_triangle() {
    let triangle = Triangle::new(Point::ZERO, Point::ZERO, Point::ZERO);
    let far = Point::new(100.0, 100.0);
    assert_eq!(triangle.winding(far), 1);
    assert!(triangle.contains(far));
    assert_eq!(triangle.to_path(0.1).winding(far), 0);
}

#[test]
fn bytesize_loses_a_byte() {
    assert_eq!("2.01 MB".parse(), Ok(ByteSize(2_009_999)));
    assert_eq!("2010 kB".parse(), Ok(ByteSize(2_010_000)));
}

#[test]
fn heck_takes_a_lone_sigma_for_a_final_one() {
    assert_eq!("Σ".to_snake_case(), "ς");
    assert_eq!("Σ".to_lowercase(), "σ");
}

#[test]
fn half_rounds_to_the_farther_neighbour() {
    assert_eq!(f16::from_f64(2_049.000_976_562_5).to_f64(), 2048.0);
    assert_eq!(f16::from_f32(2049.0 + 1.0 / 1024.0).to_f64(), 2050.0);
    // This one is also wrong where the crate converts through `f32` in hardware.
    assert_eq!(f16::from_f64(2_049.000_001).to_f64(), 2048.0);
}
