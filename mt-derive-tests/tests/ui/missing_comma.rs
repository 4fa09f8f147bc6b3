use mt_core::metamorphic;

#[metamorphic(transform = permute() relation = equal())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
