//! Splits a piece of IR into tokens, and takes them one by one.

use std::str::FromStr;

use crate::unknown::{Result, Unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A keyword, a type, a number or the number of a group of attributes.
    Word(&'a str),
    Local(&'a str),
    Global(&'a str),
    Metadata(&'a str),
    /// What stands between quotes, with its escapes.
    Text(&'a str),
    Mark(u8),
    End,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub next: Token<'a>,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { next: Token::End, rest: text };
        tokens.take();
        tokens
    }

    pub fn take(&mut self) -> Token<'a> {
        let text = self.rest.trim_start();
        let (token, rest) = match text.as_bytes().first() {
            None | Some(b';') => (Token::End, ""),
            Some(b'%') => named(&text[1..], Token::Local),
            Some(b'@') => named(&text[1..], Token::Global),
            Some(b'!') => named(&text[1..], Token::Metadata),
            Some(b'"') => named(text, Token::Text),
            Some(&mark) if !is_in_word(mark) => (Token::Mark(mark), text.get(1..).unwrap_or("")),
            Some(_) => named(text, Token::Word),
        };
        self.rest = rest;
        std::mem::replace(&mut self.next, token)
    }

    pub fn skip(&mut self, token: Token<'_>) -> bool {
        let is_next = self.next == token;
        if is_next {
            self.take();
        }
        is_next
    }

    pub fn skip_word(&mut self, word: &str) -> bool {
        self.skip(Token::Word(word))
    }

    pub fn skip_mark(&mut self, mark: u8) -> bool {
        self.skip(Token::Mark(mark))
    }

    /// Passes over any of these words, each with its arguments.
    pub fn skip_any(&mut self, words: &[&str]) -> Result<()> {
        while let Token::Word(word) = self.next
            && words.contains(&word)
        {
            self.take();
            if word == "align" {
                self.number::<u64>()?;
            } else if self.next == Token::Mark(b'(') {
                self.skip_group()?;
            }
        }
        Ok(())
    }

    /// Passes over what is in the parentheses that come next.
    pub fn skip_group(&mut self) -> Result<()> {
        self.mark(b'(')?;
        while !self.skip_mark(b')') {
            match self.next {
                Token::Mark(b'(') => self.skip_group()?,
                Token::End => return Err(self.unexpected()),
                _ => _ = self.take(),
            }
        }
        Ok(())
    }

    pub fn mark(&mut self, mark: u8) -> Result<()> {
        if self.skip_mark(mark) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn keyword(&mut self, word: &str) -> Result<()> {
        if self.skip_word(word) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.take_if(|token| if let Token::Word(word) = token { Some(word) } else { None })
    }

    pub fn local(&mut self) -> Result<&'a str> {
        self.take_if(|token| if let Token::Local(name) = token { Some(name) } else { None })
    }

    pub fn number<N: FromStr>(&mut self) -> Result<N> {
        self.take_if(|token| if let Token::Word(word) = token { word.parse().ok() } else { None })
    }

    pub fn take_if<T>(&mut self, read: impl FnOnce(Token<'a>) -> Option<T>) -> Result<T> {
        let value = read(self.next).ok_or_else(|| self.unexpected())?;
        self.take();
        Ok(value)
    }

    /// The items up to the mark `end`, with commas between them.
    pub fn list<T>(
        &mut self,
        end: u8,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.skip_mark(end) {
            if !items.is_empty() {
                self.mark(b',')?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Passes over a comma, unless only an alignment or metadata comes after it.
    pub fn skip_separator(&mut self) -> bool {
        let mut ahead = self.clone();
        let is_one = ahead.skip_mark(b',')
            && !matches!(ahead.next, Token::Metadata(_) | Token::Word("align"));
        is_one && self.skip_mark(b',')
    }

    /// The number of the metadata in the `!dbg` that is yet to come.
    pub fn debug_attachment(mut self) -> Option<u32> {
        while self.next != Token::End {
            if let (Token::Metadata("dbg"), Token::Metadata(number)) = (self.take(), self.next) {
                return number.parse().ok();
            }
        }
        None
    }

    pub fn unexpected(&self) -> Unknown {
        let text = match self.next {
            Token::Word(text) | Token::Local(text) | Token::Global(text) | Token::Text(text) => {
                text
            }
            Token::Metadata(_) => "!",
            Token::Mark(mark) => &char::from(mark).to_string(),
            Token::End => return Unknown("the LLVM IR ends too soon".into()),
        };
        Unknown::unsupported(format!("`{text}` in LLVM IR"))
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-+$._#".contains(&byte)
}

fn named<'a>(text: &'a str, token: fn(&'a str) -> Token<'a>) -> (Token<'a>, &'a str) {
    let (name, rest) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => {
            text.split_at(text.bytes().position(|byte| !is_in_word(byte)).unwrap_or(text.len()))
        }
    };
    (token(name), rest)
}

/// The bytes of a [`Token::Text`], in which `\` comes before two hexadecimal digits or before itself.
pub(super) fn unescape(mut text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some((plain, escaped)) = text.split_once('\\') {
        let byte = escaped.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.extend(plain.bytes().chain([byte.unwrap_or(b'\\')]));
        text = escaped.get(if byte.is_some() { 2.. } else { 1.. }).unwrap_or("");
    }
    bytes.extend(text.bytes());
    bytes
}
