use mt_core::metamorphic;

#[metamorphic(transform = permute(), given = 1..10)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
