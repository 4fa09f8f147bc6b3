use mt_core::metamorphic;

#[metamorphic(property = |text, #[rng] rng| true)]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
