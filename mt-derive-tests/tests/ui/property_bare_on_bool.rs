use mt_core::metamorphic;

#[metamorphic(property)]
pub fn is_even(n: u32) -> bool {
    n % 2 == 0
}

fn main() {}
