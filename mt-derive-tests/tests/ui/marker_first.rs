use mt_core::metamorphic;

#[metamorphic(transform = |#[rng] rng, xs| xs)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
