use mt_core::metamorphic;

#[metamorphic(transform = permute())]
fn print(xs: &[u8]) {
    println!("{xs:?}");
}

fn main() {}
