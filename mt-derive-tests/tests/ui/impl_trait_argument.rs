use mt_core::metamorphic;

#[metamorphic(transform = permute())]
fn len(xs: impl AsRef<[u8]>) -> usize {
    xs.as_ref().len()
}

fn main() {}
