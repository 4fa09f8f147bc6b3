use mt_core::metamorphic;

#[metamorphic(transform = shift(1), inverse = |text| text.parse())]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
