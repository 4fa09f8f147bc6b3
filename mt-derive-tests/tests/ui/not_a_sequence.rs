use mt_core::metamorphic;

#[metamorphic(transform = permute())]
fn half(n: u8) -> u8 {
    n / 2
}

fn main() {}
