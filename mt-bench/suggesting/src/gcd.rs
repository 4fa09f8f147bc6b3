//! The greatest common divisor, by the binary method.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn gcd(p: i32, q: i32) -> u32 {
    let (mut a, mut b) = (p.unsigned_abs(), q.unsigned_abs());
    if a == 0 || b == 0 {
        return a + b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        if a > b {
            (a, b) = (b, a);
        }
        b -= a;
    }
    a << twos
}
