use mt_core::metamorphic;

#[metamorphic(transform = negate(), batch = 8)]
pub fn f(xs: &[i32], k: i32) -> Vec<i32> {
    xs.iter().map(|x| x * k).collect()
}

fn main() {}
