use mt_core::metamorphic;

#[metamorphic(transform = |xs| xs.len())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
