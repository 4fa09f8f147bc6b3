use mt_core::metamorphic;

#[metamorphic(transform = shift(1), select = reverse())]
fn double(n: u8) -> u32 {
    2 * u32::from(n)
}

fn main() {}
