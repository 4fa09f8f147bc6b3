pub struct Stack(Vec<u8>);

#[mt_core::actions]
impl Stack {
    pub fn look(&self) {
        self.0.len();
    }
}

fn main() {}
