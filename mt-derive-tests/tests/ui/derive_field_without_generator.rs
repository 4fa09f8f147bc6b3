struct Id;

#[derive(mt_core::Generate)]
struct User {
    id: Id,
}

fn main() {}
