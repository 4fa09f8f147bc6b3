use mt_core::metamorphic;

#[metamorphic(transform = permute(), timeout = 5)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
