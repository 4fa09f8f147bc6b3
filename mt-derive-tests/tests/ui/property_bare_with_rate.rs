use mt_core::metamorphic;

#[metamorphic(property, tolerate = 0.5)]
fn send(_: u8) {}

fn main() {}
