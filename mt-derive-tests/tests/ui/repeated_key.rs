use mt_core::metamorphic;

#[metamorphic(transform = permute(), transform = reverse())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
