use mt_core::metamorphic;

struct Id(u8);

#[metamorphic(input = range(0..9).map(Id), transform = |id| Id(id.0 / 2))]
fn small(id: &Id) -> bool {
    id.0 < 9
}

fn main() {}
