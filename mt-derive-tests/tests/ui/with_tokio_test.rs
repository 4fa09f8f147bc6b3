use mt_core::metamorphic;

#[metamorphic(transform = permute())]
#[tokio::test]
async fn len(xs: &[u8]) -> usize {
    xs.len()
}

fn main() {}
