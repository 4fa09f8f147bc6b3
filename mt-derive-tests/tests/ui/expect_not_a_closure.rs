use mt_core::metamorphic;

#[metamorphic(transform = permute(), expect = 3)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
