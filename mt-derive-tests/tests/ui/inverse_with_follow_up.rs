use mt_core::metamorphic;

#[metamorphic(inverse = |text| text.parse(), follow_up = print)]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
