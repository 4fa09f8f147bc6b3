use mt_core::metamorphic;

#[metamorphic(transform = shift(1))]
#[metamorphic(chain = [shfit])]
fn double(n: u8) -> u32 {
    2 * u32::from(n)
}

fn main() {}
