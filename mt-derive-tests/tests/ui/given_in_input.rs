use mt_core::metamorphic;

#[metamorphic(transform = permute(), given(n = 1..9), input = vecs(any(), n))]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
