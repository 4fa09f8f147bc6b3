use mt_core::metamorphic;

pub trait Doubler {
    #[metamorphic(property)]
    fn twice(&self, n: u8) -> u16 {
        2 * u16::from(n)
    }
}

fn main() {}
