//! The draws of a case that the prover runs: each stands for all the values that it could have.

use mt_protocol::proving as prover;

use super::chars;
use super::choice::{Lengths, Role};

/// The least and the greatest character with each length in UTF-8.
const BY_LENGTH: [(u32, u32); 4] =
    [(0, 0x7F), (0x80, 0x7FF), (0x800, 0xFFFF), (0x1_0000, 0x10_FFFF)];

/// The position of each ASCII character among all, as a table that needs no search.
static ASCII_POSITIONS: [u8; 128] = {
    let (mut positions, mut code) = ([0; 128], 0);
    while code < 128 {
        positions[code as usize] = chars::position(code as u8 as char) as u8;
        code += 1;
    }
    positions
};

#[derive(Default)]
pub(crate) struct Symbols {
    /// That of the next draw.
    pub position: usize,
}

impl Symbols {
    pub fn integer(&mut self, min: i128, max: i128, role: Role) -> i128 {
        let value = prover::variable(self.position, min, max);
        self.record(value, role);
        value
    }

    /// In a text, each length in UTF-8 gets a run of its own, so that all offsets are plain numbers.
    pub fn char(&mut self, is_in_text: bool) -> char {
        let (min, max) = match is_in_text {
            true => BY_LENGTH[prover::fork(self.position, 0, BY_LENGTH.len() - 1)],
            false => (0, char::MAX.into()),
        };
        let code = prover::variable(self.position, min.into(), max.into()) as u32;
        let Some(drawn) = char::from_u32(code) else { prover::discard() };
        let position = ASCII_POSITIONS
            .get(code as usize)
            .map_or_else(|| chars::position(drawn), |&it| it.into());
        self.record(position.into(), Role::Char);
        drawn
    }

    pub fn open_group(&mut self) {
        self.position = prover::open(self.position, b'(');
    }

    pub fn open_list(&mut self, lengths: Lengths) -> usize {
        let len = prover::length(self.position, lengths.min, lengths.max);
        self.position = prover::open(self.position, b'[');
        len
    }

    pub fn close(&mut self) {
        self.position = prover::close(self.position);
    }

    /// Each order gets a run of its own.
    pub fn permutation(&mut self, len: usize, must_move: bool) -> Vec<usize> {
        let mut order: Vec<usize> = (0..prover::fork(self.position, len, len)).collect();
        self.position = prover::open(self.position, b'<');
        for at in 0..order.len() {
            let from = prover::fork(self.position, at, order.len() - 1);
            order[at..=from].rotate_right(1);
            self.record(order[at] as i128, Role::Number);
        }
        self.close();
        if must_move && order.len() > 1 && order.is_sorted() {
            prover::discard()
        }
        order
    }

    fn record(&mut self, choice: i128, role: Role) {
        self.position = prover::record(self.position, choice, role == Role::Pick);
    }
}
