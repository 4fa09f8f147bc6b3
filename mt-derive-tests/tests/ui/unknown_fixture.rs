use mt_core::metamorphic;

#[metamorphic(transform = shift(1), fixture(indx = vec![1]))]
fn find(index: &[u8], key: u8) -> bool {
    index.contains(&key)
}

fn main() {}
