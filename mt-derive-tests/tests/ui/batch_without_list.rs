use mt_core::metamorphic;

#[metamorphic(transform = negate(), batch = 8)]
pub fn f(x: i32) -> Vec<i32> {
    vec![x]
}

fn main() {}
