use mt_core::metamorphic;

#[metamorphic(transform = permute(), sources = [true])]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
