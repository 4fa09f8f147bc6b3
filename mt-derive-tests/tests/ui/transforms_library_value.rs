use mt_core::metamorphic;

#[metamorphic(transforms = shift(1))]
fn double(n: u8) -> u32 {
    2 * u32::from(n)
}

fn main() {}
