use mt_core::metamorphic;

#[metamorphic(combine = |a| a)]
fn double(n: u8) -> u32 {
    2 * u32::from(n)
}

fn main() {}
