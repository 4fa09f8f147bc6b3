use mt_core::metamorphic;

#[metamorphic(transform = permute(), name = order)]
#[metamorphic(transform = reverse(), name = order)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
