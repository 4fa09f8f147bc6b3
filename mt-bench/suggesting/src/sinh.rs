//! The hyperbolic sine: a series near zero, and exponentials beyond.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = -100.0..100.0))]
pub fn sinh(x: f64) -> f64 {
    let size = x.abs();
    let result = if size > 20.0 {
        0.5 * size.exp()
    } else if size > 0.25 {
        let grown = size.exp();
        0.5 * (grown - 1.0 / grown)
    } else {
        let (mut sum, mut term) = (size, size);
        for n in 1..8 {
            term *= size * size / f64::from(2 * n * (2 * n + 1));
            sum += term;
        }
        sum
    };
    if x < 0.0 { -result } else { result }
}
