use mt_core::metamorphic;

#[metamorphic(transform = permute(), cases = 0)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
