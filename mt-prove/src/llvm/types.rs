//! Types, and where their parts lie in memory.

use super::module::Module;
use super::tokens::{Token, Tokens};
use crate::unknown::{Result, Unknown, unsupported};

pub(crate) const POINTER_BYTES: usize = 8;
pub(crate) const POINTER_BITS: u32 = 64;

/// No value in a register is larger.
const MAX_REGISTER_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Integer(u32),
    Float(u32),
    Pointer,
    Array(usize, Box<Type>),
    Vector(usize, Box<Type>),
    /// `void` is one without fields.
    Struct {
        fields: Vec<Type>,
        is_packed: bool,
    },
}

/// All that the machine needs to know of a value's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub bits: u32,
    /// Whether it is one number or pointer.
    pub is_scalar: bool,
}

impl Size {
    pub const VOID: Self = Self { bits: 0, is_scalar: false };
    pub const POINTER: Self = Self::scalar(POINTER_BITS);

    pub const fn scalar(bits: u32) -> Self {
        Self { bits, is_scalar: true }
    }

    pub fn bytes(self) -> usize {
        self.bits.div_ceil(8) as usize
    }
}

impl Type {
    pub fn parse(tokens: &mut Tokens<'_>, module: &Module) -> Result<Self> {
        let unexpected = tokens.clone();
        let fields =
            |tokens: &mut Tokens<'_>| tokens.list(b'}', |tokens| Self::parse(tokens, module));
        let items = |tokens: &mut Tokens<'_>, end| -> Result<_> {
            let count = tokens.number()?;
            tokens.keyword("x")?;
            let item = Self::parse(tokens, module)?;
            tokens.mark(end).map(|()| (count, Box::new(item)))
        };
        Ok(match tokens.take() {
            Token::Word("ptr") => Self::Pointer,
            Token::Word("void") => Self::Struct { fields: Vec::new(), is_packed: false },
            Token::Word("float") => Self::Float(32),
            Token::Word("double") => Self::Float(64),
            Token::Word(word) => match word.strip_prefix('i').map(str::parse) {
                Some(Ok(bits @ 1..=128)) => Self::Integer(bits),
                _ => return Err(unexpected.unexpected()),
            },
            Token::Local(name) => Self::parse(&mut module.named_type(name)?, module)?,
            Token::Mark(b'{') => Self::Struct { fields: fields(tokens)?, is_packed: false },
            Token::Mark(b'<') if tokens.skip_mark(b'{') => {
                let fields = fields(tokens)?;
                tokens.mark(b'>')?;
                Self::Struct { fields, is_packed: true }
            }
            Token::Mark(b'[') => {
                items(tokens, b']').map(|(count, item)| Self::Array(count, item))?
            }
            Token::Mark(b'<') => match items(tokens, b'>')? {
                (count, item) if item.size()?.bits as usize == 8 * item.stride() => {
                    Self::Vector(count, item)
                }
                _ => return unsupported("SIMD"),
            },
            _ => return Err(unexpected.unexpected()),
        })
    }

    pub fn align(&self) -> usize {
        match self {
            Self::Integer(bits) | Self::Float(bits) => {
                bits.div_ceil(8).next_power_of_two() as usize
            }
            Self::Pointer => POINTER_BYTES,
            Self::Array(_, item) => item.align(),
            Self::Vector(count, item) => count.saturating_mul(item.stride()).next_power_of_two(),
            Self::Struct { is_packed: true, .. } => 1,
            Self::Struct { fields, .. } => fields.iter().map(Self::align).max().unwrap_or(1),
        }
    }

    /// The distance between two in an array.
    pub fn stride(&self) -> usize {
        match self {
            Self::Array(count, item) => count.saturating_mul(item.stride()),
            Self::Struct { fields, .. } => self.offset(fields.len()).next_multiple_of(self.align()),
            _ => self.align(),
        }
    }

    pub fn size(&self) -> Result<Size> {
        let bytes = match self {
            Self::Integer(bits) | Self::Float(bits) => return Ok(Size::scalar(*bits)),
            Self::Pointer => return Ok(Size::POINTER),
            Self::Vector(count, item) => count.saturating_mul(item.stride()),
            _ => self.stride(),
        };
        if bytes > MAX_REGISTER_BYTES {
            return unsupported("so large a value");
        }
        Ok(Size { bits: 8 * bytes as u32, is_scalar: false })
    }

    /// The offset and the type of a field or an item.
    pub fn part(&self, index: usize) -> Result<(usize, &Self)> {
        let part = match self {
            Self::Array(_, item) | Self::Vector(_, item) => Some(&**item),
            Self::Struct { fields, .. } => fields.get(index),
            _ => None,
        };
        Ok((
            self.offset(index),
            part.ok_or_else(|| Unknown::unsupported("a part that its type lacks"))?,
        ))
    }

    /// For a struct, one past the last field gives the end of that.
    fn offset(&self, index: usize) -> usize {
        match self {
            Self::Struct { fields, is_packed } => {
                let aligned = |at: usize, field: &Self| {
                    if *is_packed { at } else { at.next_multiple_of(field.align()) }
                };
                let end = fields.iter().take(index).fold(0, |at, it| aligned(at, it) + it.stride());
                fields.get(index).map_or(end, |field| aligned(end, field))
            }
            Self::Array(_, item) | Self::Vector(_, item) => index.saturating_mul(item.stride()),
            _ => 0,
        }
    }
}
