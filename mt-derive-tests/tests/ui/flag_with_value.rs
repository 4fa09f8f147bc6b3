use mt_core::metamorphic;

#[metamorphic(transform = permute(), should_fail = true)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
