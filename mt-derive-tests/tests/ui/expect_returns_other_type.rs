use mt_core::metamorphic;

#[metamorphic(transform = permute(), expect = |n| n > 0)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
