use mt_core::metamorphic;

struct Bag;

#[metamorphic(transform = permute())]
impl Bag {}

fn main() {}
