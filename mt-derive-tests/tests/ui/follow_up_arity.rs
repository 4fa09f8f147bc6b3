use mt_core::metamorphic;

#[metamorphic(follow_up = |a, b| format!("{a}{b}"))]
pub fn print(n: u32) -> String {
    n.to_string()
}

fn main() {}
