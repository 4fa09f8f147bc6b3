use mt_core::metamorphic;

#[metamorphic(transform = permute())]
unsafe fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
