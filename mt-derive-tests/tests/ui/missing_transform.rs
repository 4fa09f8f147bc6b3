use mt_core::metamorphic;

#[metamorphic(relation = equal())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
