use mt_core::metamorphic;

#[metamorphic(follow_up = permute())]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
