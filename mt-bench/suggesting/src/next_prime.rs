//! The least prime that is at least `n`.

#[cfg_attr(test, mt_core::metamorphic(suggest, input = 0..1_000_000))]
pub fn next_prime(n: u32) -> u32 {
    if n <= 2 {
        return 2;
    }
    let mut candidate = n | 1;
    while has_odd_divisor(candidate) {
        candidate += 2;
    }
    candidate
}

fn has_odd_divisor(n: u32) -> bool {
    let mut divisor = 3;
    while divisor * divisor <= n {
        if n.is_multiple_of(divisor) {
            return true;
        }
        divisor += 2;
    }
    false
}
