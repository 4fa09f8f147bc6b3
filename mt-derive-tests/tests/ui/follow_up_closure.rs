use mt_core::metamorphic;

#[metamorphic(follow_up = |n| n)]
fn double(n: u8) -> u32 {
    2 * u32::from(n)
}

fn main() {}
