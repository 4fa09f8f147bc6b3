use mt_core::metamorphic;

#[metamorphic(transform = swap_args(), input = 0..9)]
fn max(a: i32, b: i32) -> i32 {
    a.max(b)
}

fn main() {}
