use mt_core::metamorphic;

#[metamorphic(transform = [permute(), reverse()], relation = |a, b| a == b)]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
