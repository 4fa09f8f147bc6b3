use mt_core::metamorphic;

struct Size(usize);

#[metamorphic(transform = permute(), relation = approx(1e-9))]
fn len(xs: &[u8]) -> Size {
    Size(xs.len())
}

fn main() {}
