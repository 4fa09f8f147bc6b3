use mt_core::metamorphic;

#[metamorphic(transform = permute(), input = |rng| vec![1])]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
