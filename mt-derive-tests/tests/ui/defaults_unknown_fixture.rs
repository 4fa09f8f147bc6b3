use mt_core::metamorphic;

pub struct Printer;

#[metamorphic(defaults, fixture(base = 10))]
impl Printer {
    #[metamorphic(property)]
    pub fn print(n: u32) -> String {
        n.to_string()
    }
}

fn main() {}
