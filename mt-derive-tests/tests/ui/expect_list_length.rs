use mt_core::metamorphic;

#[metamorphic(transform = [permute(), reverse(), duplicate()], expect = [|n| n, |n| n])]
fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
