use mt_core::metamorphic;

#[metamorphic(transform = permute(), types(T = u8))]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
