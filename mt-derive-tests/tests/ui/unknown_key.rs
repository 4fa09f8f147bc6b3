use mt_core::metamorphic;

#[metamorphic(transform = permute(), colour = true)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
