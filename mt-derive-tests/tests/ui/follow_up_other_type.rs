use mt_core::metamorphic;

#[metamorphic(follow_up = |n| n)]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
