#[mt::metamorphic(crate = mt, transform = reverse())]
pub fn in_test(xs: &[u8]) -> usize {
    xs.len()
}
