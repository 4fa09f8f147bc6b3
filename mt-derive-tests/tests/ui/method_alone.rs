use mt_core::metamorphic;

struct Bag(Vec<u8>);

impl Bag {
    #[metamorphic(transform = permute())]
    fn len(&self) -> usize {
        self.0.len()
    }
}

fn main() {}
