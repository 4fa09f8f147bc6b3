use mt_core::metamorphic;

fn main() {
    #[metamorphic(transform = permute())]
    fn len(xs: &[u8]) -> usize {
        xs.len()
    }
}
