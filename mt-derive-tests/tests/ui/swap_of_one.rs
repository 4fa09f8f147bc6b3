use mt_core::metamorphic;

#[metamorphic(transform = swap_args())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
