pub struct Stack(Vec<u8>);

#[mt_core::actions]
impl Stack {
    pub fn retain(&mut self, keep: impl Fn(&u8) -> bool) {
        self.0.retain(keep);
    }
}

fn main() {}
