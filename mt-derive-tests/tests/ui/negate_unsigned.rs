use mt_core::metamorphic;

#[metamorphic(transform = negate())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
