//! Numbers the registers and constants of the function that is being parsed.

use rustc_hash::FxHashMap;

use super::constants::Constant;
use super::instruction::{Operand, Source};
use super::module::Module;
use super::tokens::{Token, Tokens};
use super::types::Type;
use crate::unknown::Result;

pub(super) struct Parser<'a> {
    pub module: &'a Module,
    pub registers: FxHashMap<&'a str, usize>,
    pub register_count: usize,
    pub constants: FxHashMap<Constant<'a>, usize>,
    pub labels: FxHashMap<&'a str, usize>,
    /// By the blocks that an edge leaves and enters.
    pub moves: FxHashMap<(usize, usize), Vec<(usize, Operand)>>,
}

impl<'a> Parser<'a> {
    /// A type, and a value of it.
    pub fn operand(&mut self, tokens: &mut Tokens<'a>) -> Result<Operand> {
        let ty = Type::parse(tokens, self.module)?;
        self.value(tokens, &ty)
    }

    pub fn value(&mut self, tokens: &mut Tokens<'a>, ty: &Type) -> Result<Operand> {
        let source = match tokens.next {
            Token::Local(_) => Source::Register(self.register(tokens.local()?)),
            _ => self.constant(Constant::parse(tokens, ty, self.module)?),
        };
        Ok(Operand { source, size: ty.size()? })
    }

    pub fn constant(&mut self, constant: Constant<'a>) -> Source {
        let next = self.constants.len();
        Source::Constant(*self.constants.entry(constant).or_insert(next))
    }

    pub fn register(&mut self, name: &'a str) -> usize {
        *self.registers.entry(name).or_insert_with(|| {
            self.register_count += 1;
            self.register_count - 1
        })
    }
}
