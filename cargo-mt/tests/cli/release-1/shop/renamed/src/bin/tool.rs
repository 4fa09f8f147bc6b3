#[mt::metamorphic(crate = mt, transform = reverse())]
pub fn in_bin(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
