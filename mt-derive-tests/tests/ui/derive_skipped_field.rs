#[derive(mt_core::Generate)]
pub struct Point(#[generate(skip)] u8);

fn main() {}
