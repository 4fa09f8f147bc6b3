use mt_core::metamorphic;

#[metamorphic(transform = permute())]
fn len<T>(xs: &[T]) -> usize {
    xs.len()
}

fn main() {}
