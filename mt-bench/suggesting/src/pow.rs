//! A whole power, by repeated squaring.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = (-20..=20, 0..=10)))]
pub fn pow(base: i64, exponent: u32) -> i64 {
    let (mut result, mut square, mut left) = (1, base, exponent);
    while left != 0 {
        if left & 1 == 1 {
            result *= square;
        }
        left >>= 1;
        if left != 0 {
            square *= square;
        }
    }
    result
}
