use mt_core::metamorphic;

#[metamorphic(inverse = |text| text.len())]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
