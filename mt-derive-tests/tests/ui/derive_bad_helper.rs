#[derive(mt_core::Generate)]
struct Age(#[generate(with = 0..9)] u8);

fn main() {}
