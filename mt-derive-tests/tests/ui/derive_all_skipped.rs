#[derive(mt_core::Generate)]
pub enum Never {
    #[generate(skip)]
    Only,
}

fn main() {}
