#[mt::metamorphic(crate = mt, transform = reverse())]
pub fn in_bench(xs: &[u8]) -> usize {
    xs.len()
}
