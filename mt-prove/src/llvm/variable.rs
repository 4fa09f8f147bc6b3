//! Parses the globals that are no functions.

use super::constants::Constant;
use super::module::{LINKAGE, Module, after_name};
use super::tokens::{Token, Tokens};
use super::types::Type;
use crate::unknown::{Result, unknown};

/// A global that is no function.
pub(crate) enum Variable<'a> {
    Constant {
        value: Constant<'a>,
        len: usize,
        align: usize,
        debug: Option<u32>,
    },
    /// Another name for the global of this name.
    Alias(&'a str),
    /// A static that can change, or a thread-local one.
    Mutable {
        align: usize,
    },
}

impl<'a> Variable<'a> {
    pub(super) fn parse(definition: &'a str, module: &Module) -> Result<Self> {
        let mut tokens = after_name(definition);
        tokens.skip_any(LINKAGE)?;
        if matches!(tokens.next, Token::Word("global" | "thread_local")) {
            let align =
                definition.rsplit_once(", align ").map(|(_, rest)| Tokens::new(rest).number());
            return Ok(Self::Mutable { align: align.unwrap_or(Ok(1))? });
        } else if tokens.skip_word("alias") {
            // The type of a function comes first.
            let Some((_, target)) = definition.rsplit_once(", ptr ") else {
                return unknown("an alias is not supported");
            };
            return Tokens::new(target).take_if(|it| {
                if let Token::Global(name) = it { Some(Self::Alias(name)) } else { None }
            });
        }
        tokens.keyword("constant")?;
        let ty = Type::parse(&mut tokens, module)?;
        let value = Constant::parse(&mut tokens, &ty, module)?;
        let is_aligned = tokens.skip_mark(b',') && tokens.skip_word("align");
        let align = if is_aligned { tokens.number()? } else { 1 };
        Ok(Self::Constant { value, len: ty.stride(), align, debug: tokens.debug_attachment() })
    }
}
