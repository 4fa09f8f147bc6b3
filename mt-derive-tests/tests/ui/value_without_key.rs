use mt_core::metamorphic;

#[metamorphic(permute())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
