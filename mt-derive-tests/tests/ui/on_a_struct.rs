use mt_core::metamorphic;

#[metamorphic(transform = permute())]
struct Bag(Vec<u8>);

fn main() {}
