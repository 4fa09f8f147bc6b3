use mt_core::metamorphic;

#[metamorphic(transfrom = permute())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {
    len(&[]);
}
