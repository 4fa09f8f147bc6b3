use mt_core::metamorphic;

#[metamorphic(property)]
fn send(_: u8) -> impl Future<Output = ()> {
    async {}
}

fn main() {}
