use mt_core::metamorphic;

#[metamorphic(property)]
#[should_panic]
fn send(_: u8) {}

fn main() {}
