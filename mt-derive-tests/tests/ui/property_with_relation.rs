use mt_core::metamorphic;

#[metamorphic(property, relation = equal())]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
