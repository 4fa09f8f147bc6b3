use mt_core::metamorphic;

#[derive(Clone)]
struct Id(u8);

#[metamorphic(transform = |id| Id(id.0 / 2))]
fn small(id: Id) -> bool {
    id.0 < 9
}

fn main() {}
