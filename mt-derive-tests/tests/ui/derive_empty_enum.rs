#[derive(mt_core::Generate)]
enum Never {}

fn main() {}
