use mt_core::metamorphic;

struct Size(usize);

#[metamorphic(transform = permute())]
fn len(xs: &[u8]) -> Size {
    Size(xs.len())
}

fn main() {}
