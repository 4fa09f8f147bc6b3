use mt_core::metamorphic;

#[metamorphic(transform = |xs, #[outptu] n| xs)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
