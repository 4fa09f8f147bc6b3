//! What each case executed, as [`Task::Survey`](crate::Task::Survey) writes it.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::Json;

/// The position and the value of each coverage counter that is not 0, in order.
pub type Counts = Vec<(u64, u64)>;

/// One case that was neither skipped nor trivial. Its text is a JSON object on one line.
///
/// ```
/// use mt_protocol::survey::{Line, Stage};
///
/// let text = r#"{"stage": "search", "verdict": "held", "choices": "7", "calls": [[[4, 1]], []]}"#;
/// let line: Line = text.parse().unwrap();
/// assert_eq!((line.stage, &line.calls[0][..]), (Stage::Search, &[(4, 1)][..]));
/// assert_eq!(line.to_string(), text);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Why the case was run.
    pub stage: Stage,
    /// As in a result file.
    pub verdict: String,
    /// As [`Task::Play`](crate::Task::Play) takes them.
    pub choices: String,
    /// What each call of the function executed.
    pub calls: Vec<Counts>,
}

/// The part of a run that a case belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A case that an earlier run saved.
    Saved,
    /// A new case.
    Search,
    /// A simpler form of a failing case.
    Shrinking,
    /// A failing case that is run again for its report: as found, and then as shrunk.
    Report,
}

impl Stage {
    const ALL: [Self; 4] = [Self::Saved, Self::Search, Self::Shrinking, Self::Report];

    fn name(self) -> &'static str {
        match self {
            Self::Saved => "saved",
            Self::Search => "search",
            Self::Shrinking => "shrinking",
            Self::Report => "report",
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counter = |&(position, count): &(u64, u64)| Json::from(vec![position, count]);
        let call = |counts: &Counts| Json::List(counts.iter().map(counter).collect());
        let fields = vec![
            ("stage", self.stage.name().into()),
            ("verdict", self.verdict.as_str().into()),
            ("choices", self.choices.as_str().into()),
            ("calls", Json::List(self.calls.iter().map(call).collect())),
        ];
        write!(f, "{}", Json::Object(fields))
    }
}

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
        let line = Line {
            stage: Stage::ALL.into_iter().find(|known| known.name() == stage)?,
            verdict: self.after(r#", "verdict": "#)?.text()?,
            choices: self.after(r#", "choices": "#)?.text()?,
            calls: self.after(r#", "calls": "#)?.list(|call| call.list(Self::counter))?,
        };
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
        }
    }

    #[test]
    fn a_line_reads_back_as_it_was_written() {
        for line in Stage::ALL.map(line) {
            assert_eq!(line.to_string().parse(), Ok(line));
        }
    }

    #[test]
    fn the_stages_keep_the_names_of_the_first_release() {
        assert_eq!(Stage::ALL.map(Stage::name), ["saved", "search", "shrinking", "report"]);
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
