use mt_core::metamorphic;

#[metamorphic(inverse = reverse())]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
