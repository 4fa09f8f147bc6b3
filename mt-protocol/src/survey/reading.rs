//! Reads a line of a survey back.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::{Line, Stage};

const STAGES: [Stage; 4] = [Stage::Saved, Stage::Search, Stage::Shrinking, Stage::Report];

impl FromStr for Line {
    type Err = UnreadableLine;

    fn from_str(text: &str) -> Result<Self, UnreadableLine> {
        let mut reader = Reader { rest: text };
        reader.line().ok_or(UnreadableLine { offset: text.len() - reader.rest.len() })
    }
}

/// Text that is no [`Line`].
#[derive(Debug, PartialEq, Eq)]
pub struct UnreadableLine {
    offset: usize,
}

impl fmt::Display for UnreadableLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unexpected text near byte {}", self.offset)
    }
}

impl Error for UnreadableLine {}

/// Reads only what [`Line`] writes, which takes far less code than all of JSON would.
struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn line(&mut self) -> Option<Line> {
        let stage = self.after(r#"{"stage": "#)?.text()?;
        let mut line = Line {
            stage: STAGES.into_iter().find(|known| known.name() == stage)?,
            verdict: self.after(r#", "verdict": "#)?.text()?,
            choices: self.after(r#", "choices": "#)?.text()?,
            calls: self.after(r#", "calls": "#)?.list(|call| call.list(Self::counter))?,
            around: Vec::new(),
            running: Vec::new(),
        };
        if self.after(r#", "around": "#).is_some() {
            line.around = self.list(|part| part.list(Self::counter))?;
            line.running = self.after(r#", "running": "#)?.list(Self::counter)?;
        }
        // A later release may add fields after these.
        let has_more_fields = self.rest.starts_with(", \"") && self.rest.ends_with('}');
        (self.rest == "}" || has_more_fields).then_some(line)
    }

    fn counter(&mut self) -> Option<(u64, u64)> {
        let counter = (self.after("[")?.number()?, self.after(", ")?.number()?);
        self.after("]").map(|_| counter)
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.after("[")?;
        let mut items = Vec::new();
        while self.after("]").is_none() {
            let separator = if items.is_empty() { "" } else { ", " };
            items.push(item(self.after(separator)?)?);
        }
        Some(items)
    }

    fn number(&mut self) -> Option<u64> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        self.take(digits)?.parse().ok()
    }

    fn text(&mut self) -> Option<String> {
        self.after("\"")?;
        let mut text = String::new();
        loop {
            match self.character()? {
                '"' => return Some(text),
                '\\' => text.push(self.escaped()?),
                plain => text.push(plain),
            }
        }
    }

    fn escaped(&mut self) -> Option<char> {
        match self.character()? {
            itself @ ('"' | '\\') => Some(itself),
            'n' => Some('\n'),
            'u' => char::from_u32(u32::from_str_radix(self.take(4)?, 16).ok()?),
            _ => None,
        }
    }

    fn character(&mut self) -> Option<char> {
        let first = self.rest.chars().next()?;
        self.take(first.len_utf8()).map(|_| first)
    }

    fn take(&mut self, bytes: usize) -> Option<&str> {
        let (taken, rest) = self.rest.split_at_checked(bytes)?;
        self.rest = rest;
        Some(taken)
    }

    /// Moves past `expected`, if that comes next.
    fn after(&mut self, expected: &str) -> Option<&mut Self> {
        self.rest = self.rest.strip_prefix(expected)?;
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(stage: Stage) -> Line {
        Line {
            stage,
            verdict: "violated".into(),
            choices: "(\"é\\\n\t\")".into(),
            calls: vec![vec![(0, 1), (9, u64::MAX)], vec![]],
            around: vec![vec![(2, 3)]],
            running: vec![(4, 5)],
        }
    }

    #[test]
    fn a_line_reads_back_as_it_was_written() {
        for line in STAGES.map(line) {
            assert_eq!(line.to_string().parse(), Ok(line));
        }
    }

    #[test]
    fn the_stages_keep_the_names_of_the_first_release() {
        assert_eq!(STAGES.map(Stage::name), ["saved", "search", "shrinking", "report"]);
    }

    #[test]
    fn a_line_that_is_cut_short_is_an_error() {
        let text = line(Stage::Search).to_string();
        for (end, _) in text.char_indices() {
            assert!(text[..end].parse::<Line>().is_err(), "{}", &text[..end]);
        }
    }

    #[test]
    fn a_later_release_may_add_a_field_but_no_stage() {
        let text = line(Stage::Saved).to_string();
        assert_eq!(text.replace('}', r#", "margin": 0.5}"#).parse(), Ok(line(Stage::Saved)));
        assert!(text.replace("saved", "guided").parse::<Line>().is_err());
    }
}
