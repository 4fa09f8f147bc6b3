use mt_core::metamorphic;

#[metamorphic(transfrom = permute(), relaton = equal())]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
