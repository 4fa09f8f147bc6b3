use mt_core::metamorphic;

#[metamorphic(defaults, cases = 10)]
#[metamorphic(defaults, cases = 20)]
#[metamorphic(property)]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
