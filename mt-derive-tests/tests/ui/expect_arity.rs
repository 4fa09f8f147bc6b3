use mt_core::metamorphic;

#[metamorphic(transform = permute(), expect = |a, b| a)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
