use mt_core::metamorphic;

#[metamorphic(transform = permute(), given(k = 1..9, k = 1..9))]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
