struct Id;

#[derive(mt_core::Approx)]
struct User {
    id: Id,
}

fn main() {}
