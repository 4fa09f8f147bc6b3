use mt_core::metamorphic;

#[metamorphic(transform = permute())]
#[test]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
