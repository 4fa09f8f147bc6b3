use mt_core::metamorphic;

#[metamorphic(transform = |a, b, rng| (b, a))]
fn max(a: i32, b: i32) -> i32 {
    a.max(b)
}

fn main() {}
