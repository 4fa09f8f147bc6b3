pub struct Stack(Vec<u8>);

#[mt_core::actions(input(psuh = 0..9))]
impl Stack {
    pub fn push(&mut self, n: u8) {
        self.0.push(n);
    }
}

fn main() {}
