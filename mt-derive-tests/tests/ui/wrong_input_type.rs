use mt_core::metamorphic;

#[metamorphic(transform = permute(), input = strings("ab", 1..9))]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
