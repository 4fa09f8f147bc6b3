//! The Miller-Rabin test, with the bases that decide every `u32`.

#[cfg_attr(test, mt_core::metamorphic(suggest))]
pub fn is_prime(n: u32) -> bool {
    let n = u64::from(n);
    if n < 2 || n % 2 == 0 {
        return n == 2;
    }
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    for base in [2, 7, 61] {
        let mut x = power(base, odd, n);
        if base % n == 0 || x == 1 {
            continue;
        }
        let mut squarings = 1;
        while x != n - 1 && squarings < twos {
            x = x * x % n;
            squarings += 1;
        }
        if x != n - 1 {
            return false;
        }
    }
    true
}

fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result * base % modulus;
        }
        base = base * base % modulus;
        exponent /= 2;
    }
    result
}
