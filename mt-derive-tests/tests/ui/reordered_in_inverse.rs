use mt_core::metamorphic;

#[metamorphic(inverse = |text| text.parse(), expect = reordered())]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
