//! Constant operands, and the initial values of globals.

use super::module::Module;
use super::tokens::{Token, Tokens, unescape};
use super::types::Type;
use crate::unknown::{Result, unsupported};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Constant<'a> {
    /// Of a float, its bits.
    Number(i128),
    /// `undef` or `poison`.
    Undefined,
    /// The name of a global, and an offset into it.
    Address(&'a str, i128),
    Bytes(Vec<u8>),
    /// Its length in bytes, and the offset and length of each part.
    Parts(usize, Vec<(usize, usize, Constant<'a>)>),
}

/// No constant of more bytes is spelled out from a `zeroinitializer`.
const MAX_ZEROS: usize = 1 << 24;

impl<'a> Constant<'a> {
    pub(super) fn parse(tokens: &mut Tokens<'a>, ty: &Type, module: &Module) -> Result<Self> {
        let unexpected = tokens.clone();
        Ok(match (tokens.take(), ty) {
            (Token::Word("undef" | "poison"), _) => Self::Undefined,
            (Token::Word("null" | "false"), _) => Self::Number(0),
            (Token::Word("true"), _) => Self::Number(1),
            (Token::Word("zeroinitializer"), _) if ty.stride() <= MAX_ZEROS => {
                Self::Bytes(vec![0; ty.stride()])
            }
            (Token::Word("c"), _) => Self::Bytes(tokens.take_if(|it| {
                if let Token::Text(text) = it { Some(unescape(text)) } else { None }
            })?),
            (Token::Global(name), _) => Self::Address(name, 0),
            (Token::Word("inttoptr" | "ptrtoint"), _) => Self::parse_cast(tokens, module)?,
            (Token::Word("getelementptr"), _) => Self::parse_offset(tokens, module)?,
            (Token::Word(digits), Type::Integer(_)) => {
                Self::Number(digits.parse().map_err(|_| unexpected.unexpected())?)
            }
            (Token::Word(digits), Type::Float(bits)) => {
                Self::Number(float(digits, *bits).ok_or_else(|| unexpected.unexpected())?)
            }
            (Token::Mark(b'{'), _) => Self::parse_parts(tokens, b'}', ty, module)?,
            (Token::Mark(b'['), _) => Self::parse_parts(tokens, b']', ty, module)?,
            (Token::Mark(b'<'), _) if tokens.skip_mark(b'{') => {
                let parts = Self::parse_parts(tokens, b'}', ty, module)?;
                tokens.mark(b'>').map(|()| parts)?
            }
            (Token::Mark(b'<'), _) => Self::parse_parts(tokens, b'>', ty, module)?,
            _ => return Err(unexpected.unexpected()),
        })
    }

    fn parse_typed(tokens: &mut Tokens<'a>, module: &Module) -> Result<(Type, Self)> {
        let ty = Type::parse(tokens, module)?;
        Self::parse(tokens, &ty, module).map(|constant| (ty, constant))
    }

    fn parse_parts(tokens: &mut Tokens<'a>, end: u8, ty: &Type, module: &Module) -> Result<Self> {
        let parts = tokens.list(end, |tokens| Self::parse_typed(tokens, module))?;
        let placed = parts.into_iter().enumerate().map(|(index, (own, part))| {
            let len = if let Type::Integer(_) = own { own.size()?.bytes() } else { own.stride() };
            Ok((ty.part(index)?.0, len, part))
        });
        Ok(Self::Parts(ty.stride(), placed.collect::<Result<_>>()?))
    }

    fn parse_cast(tokens: &mut Tokens<'a>, module: &Module) -> Result<Self> {
        tokens.mark(b'(')?;
        let (from, value) = Self::parse_typed(tokens, module)?;
        tokens.keyword("to")?;
        if Type::parse(tokens, module)?.size()? != from.size()? {
            return unsupported("a constant address of another width");
        }
        tokens.mark(b')').map(|()| value)
    }

    fn parse_offset(tokens: &mut Tokens<'a>, module: &Module) -> Result<Self> {
        while ["inbounds", "nusw", "nuw"].iter().any(|flag| tokens.skip_word(flag)) {}
        tokens.mark(b'(')?;
        let item = Type::parse(tokens, module)?;
        tokens.mark(b',')?;
        match &tokens.list(b')', |tokens| Self::parse_typed(tokens, module))?[..] {
            [(_, Self::Address(name, offset)), (_, Self::Number(index))] => {
                Ok(Self::Address(name, offset + index * item.stride() as i128))
            }
            _ => unsupported("this constant address"),
        }
    }
}

/// LLVM writes a float of either width as a `double`, in decimal only if that is exact.
fn float(text: &str, bits: u32) -> Option<i128> {
    let value = match text.strip_prefix("0x") {
        Some(digits) => f64::from_bits(u64::from_str_radix(digits, 16).ok()?),
        None => text.parse().ok()?,
    };
    match bits {
        64 => Some(value.to_bits().into()),
        // Narrowing may change the bits of a NaN.
        _ => (!value.is_nan()).then(|| (value as f32).to_bits().into()),
    }
}
