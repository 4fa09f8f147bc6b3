use mt_core::metamorphic;

#[metamorphic(transform = identity())]
fn answer() -> u8 {
    42
}

fn main() {}
