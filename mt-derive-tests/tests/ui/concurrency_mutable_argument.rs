use mt_core::metamorphic;

#[metamorphic(transform = permute(), concurrency = 8)]
pub fn f(xs: &mut [i32]) {
    xs.sort();
}

fn main() {}
