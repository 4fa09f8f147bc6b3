use mt_core::metamorphic;

#[metamorphic(transform = negate(), tolerate = 0.1, max_rate = 0.1)]
pub fn f(x: i32) -> i32 {
    x
}

fn main() {}
