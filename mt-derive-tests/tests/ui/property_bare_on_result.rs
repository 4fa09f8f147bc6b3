use mt_core::metamorphic;

#[metamorphic(property)]
pub fn narrow(n: u32) -> Result<u8, String> {
    u8::try_from(n).map_err(|error| error.to_string())
}

fn main() {}
