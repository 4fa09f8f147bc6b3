use mt_core::metamorphic;

#[metamorphic(defaults, name = shared)]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
