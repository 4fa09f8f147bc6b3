use mt_core::metamorphic;

#[metamorphic(transform = permute(), with_state)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
