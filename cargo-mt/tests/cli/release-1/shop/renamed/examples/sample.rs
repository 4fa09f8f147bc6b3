#[mt::metamorphic(crate = mt, transform = reverse())]
pub fn in_example(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
