use mt_core::metamorphic;

#[metamorphic(transform = permute(), input = vec![1, 2])]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
