use mt_core::metamorphic;

#[metamorphic(inverse = u32::count_ones)]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
