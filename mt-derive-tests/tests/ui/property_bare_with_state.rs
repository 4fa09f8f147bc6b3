use mt_core::metamorphic;

#[metamorphic(with_state, repeat = 2, property)]
fn add(set: &mut Vec<u8>) -> bool {
    set.is_empty()
}

fn main() {}
