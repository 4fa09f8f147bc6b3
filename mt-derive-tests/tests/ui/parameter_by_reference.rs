use mt_core::metamorphic;

#[metamorphic(transform = |xs: &[u8]| xs.to_vec())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
