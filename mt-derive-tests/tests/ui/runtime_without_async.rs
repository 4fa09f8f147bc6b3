use mt_core::metamorphic;

#[metamorphic(transform = permute(), runtime = ())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
