//! Strings that match a regular expression.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use regex_syntax::hir::{Class, Hir, HirKind, Look};
use regex_syntax::{ParserBuilder, is_word_byte, is_word_character};

use super::generator::{Generator, from_fn};
use crate::choices::{Lengths, Rng, chars};

const MOST_PARSED: usize = 256;

thread_local! {
    /// The generator of a derived field, or inside `from_fn`, is built anew for each value.
    static PARSED: RefCell<BTreeMap<String, Rc<Node>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Strings that the whole of `pattern` matches, in the syntax of the `regex` crate. They shrink to
/// fewer repetitions, earlier alternatives and plainer characters. Needs the `regex` feature.
///
/// ```
/// # use mt_core::prelude::*;
/// let versions = matching(r"(0|[1-9][0-9]{0,3})(\.[0-9]){2}(-[a-z]+)?");
/// assert!(versions.samples(1).take(50).all(|version| version.split('.').count() == 3));
/// ```
///
/// As in that crate, `\d` and `\w` take in all of Unicode. Write `[0-9]` or `(?-u:\d)` for ASCII.
///
/// # Panics
///
/// If `pattern` is no regular expression, or has a class that matches nothing.
#[track_caller]
pub fn matching(pattern: &str) -> impl Generator<Value = String> + use<> {
    let node = parsed(pattern);
    let drafts = from_fn(move |rng| {
        let mut draft = Draft::default();
        node.write(&mut draft, rng);
        draft
    });
    drafts.filter(Draft::meets_its_assertions).map(|draft| draft.text)
}

#[track_caller]
fn parsed(pattern: &str) -> Rc<Node> {
    if let Some(node) = PARSED.with_borrow(|parsed| parsed.get(pattern).cloned()) {
        return node;
    }
    let node = match ParserBuilder::new().build().parse(pattern) {
        Ok(hir) => Node::new(&hir),
        Err(error) => panic!("`matching` cannot read its pattern: {error}"),
    };
    let Some(node) = node.map(Rc::new) else { panic!("no string matches `{pattern}`") };
    PARSED.with_borrow_mut(|parsed| {
        if parsed.len() == MOST_PARSED {
            parsed.clear();
        }
        parsed.insert(pattern.to_owned(), Rc::clone(&node));
    });
    node
}

enum Node {
    Text(String),
    Class(Letters),
    Assertion(Look),
    Repetition(Box<Node>, Lengths),
    Sequence(Vec<Node>),
    Alternation(Vec<Node>),
}

/// The members of a class, as inclusive ranges of positions in the order of [`chars`].
struct Letters {
    ranges: Vec<(u32, u32)>,
    ascii: u32,
    count: u32,
}

/// A string, and the assertion such as `\b` that must hold at each of some of its offsets.
#[derive(Default)]
struct Draft {
    text: String,
    assertions: Vec<(usize, Look)>,
}

impl Node {
    /// `None` if it matches nothing.
    fn new(hir: &Hir) -> Option<Self> {
        Some(match hir.kind() {
            HirKind::Empty => Self::Text(String::new()),
            HirKind::Literal(literal) => Self::Text(String::from_utf8_lossy(&literal.0).into()),
            HirKind::Class(class) => Self::Class(Letters::new(class)?),
            HirKind::Look(look) => Self::Assertion(*look),
            HirKind::Repetition(repetition) => {
                let max = repetition.max.map_or(usize::MAX, |max| max as usize);
                let lengths = Lengths { min: repetition.min as usize, max };
                Self::Repetition(Box::new(Self::new(&repetition.sub)?), lengths)
            }
            HirKind::Capture(capture) => Self::new(&capture.sub)?,
            HirKind::Concat(parts) => {
                Self::Sequence(parts.iter().map(Self::new).collect::<Option<_>>()?)
            }
            HirKind::Alternation(options) => {
                Self::Alternation(options.iter().map(Self::new).collect::<Option<_>>()?)
            }
        })
    }

    fn write(&self, draft: &mut Draft, rng: &mut Rng) {
        match self {
            Self::Text(text) => draft.text += text,
            Self::Class(letters) => draft.text.push(letters.draw(rng)),
            Self::Assertion(look) => draft.assertions.push((draft.text.len(), *look)),
            Self::Repetition(part, lengths) => {
                rng.list(*lengths, |rng, len| (0..len).for_each(|_| part.write_as_one(draft, rng)));
            }
            Self::Sequence(parts) => parts.iter().for_each(|part| part.write_as_one(draft, rng)),
            Self::Alternation(options) => options[rng.pick(options.len())].write(draft, rng),
        }
    }

    fn write_as_one(&self, draft: &mut Draft, rng: &mut Rng) {
        rng.open_group();
        self.write(draft, rng);
        rng.close();
    }
}

impl Letters {
    fn new(class: &Class) -> Option<Self> {
        let class = match class {
            Class::Unicode(class) => class.clone(),
            Class::Bytes(class) => class.to_unicode_class()?,
        };
        let ends = || class.iter().map(|range| (range.start(), range.end()));
        let is_member = |c| ends().any(|(start, end)| (start..=end).contains(&c));
        let mut ranges: Vec<_> =
            (0..128).filter(|&at| is_member(chars::at(at))).map(|at| (at, at)).collect();
        let ascii = ranges.len() as u32;
        let wide = ends().filter(|(_, end)| !end.is_ascii());
        ranges.extend(
            wide.map(|(start, end)| (chars::position(start.max('\u{80}')), chars::position(end))),
        );
        let count = ranges.iter().map(|(first, last)| last - first + 1).sum();
        (count > 0).then_some(Self { ranges, ascii, count })
    }

    /// Mostly ASCII, and else what the default text has or any member at all.
    fn draw(&self, rng: &mut Rng) -> char {
        let sampler = &mut rng.sampler;
        let suggested = match sampler.literal_char() {
            Some(literal) => self.index_of(chars::position(literal)),
            None if sampler.bits.below(4) == 0 => self.index_of(sampler.char()),
            None => None,
        };
        let proposed = suggested.unwrap_or_else(|| match self.ascii {
            1.. if sampler.bits.below(32) > 0 => sampler.letter(self.ascii as usize),
            _ => sampler.bits.below(self.count.into()) as usize,
        });
        let mut index = rng.pick_proposed(proposed, self.count as usize) as u32;
        for (first, last) in &self.ranges {
            match index.checked_sub(last - first + 1) {
                Some(rest) => index = rest,
                None => return chars::at(first + index),
            }
        }
        unreachable!("the pick is below the count")
    }

    fn index_of(&self, position: u32) -> Option<usize> {
        let mut before = 0;
        for &(first, last) in &self.ranges {
            if (first..=last).contains(&position) {
                return Some((before + position - first) as usize);
            }
            before += last - first + 1;
        }
        None
    }
}

impl Draft {
    fn meets_its_assertions(&self) -> bool {
        self.assertions.iter().all(|&(offset, look)| {
            let (before, after) = self.text.split_at(offset);
            holds(look, before.chars().next_back(), after.chars().next())
        })
    }
}

fn holds(look: Look, before: Option<char>, after: Option<char>) -> bool {
    let ascii = [before, after].map(|c| c.is_some_and(|c| u8::try_from(c).is_ok_and(is_word_byte)));
    let unicode = [before, after].map(|c| c.is_some_and(is_word_character));
    let is_in_crlf = (before, after) == (Some('\r'), Some('\n'));
    match look {
        Look::Start => before.is_none(),
        Look::End => after.is_none(),
        Look::StartLF => matches!(before, None | Some('\n')),
        Look::EndLF => matches!(after, None | Some('\n')),
        Look::StartCRLF => matches!(before, None | Some('\n' | '\r')) && !is_in_crlf,
        Look::EndCRLF => matches!(after, None | Some('\n' | '\r')) && !is_in_crlf,
        Look::WordAscii => ascii[0] != ascii[1],
        Look::WordAsciiNegate => ascii[0] == ascii[1],
        Look::WordUnicode => unicode[0] != unicode[1],
        Look::WordUnicodeNegate => unicode[0] == unicode[1],
        Look::WordStartAscii => ascii == [false, true],
        Look::WordEndAscii => ascii == [true, false],
        Look::WordStartUnicode => unicode == [false, true],
        Look::WordEndUnicode => unicode == [true, false],
        Look::WordStartHalfAscii => !ascii[0],
        Look::WordEndHalfAscii => !ascii[1],
        Look::WordStartHalfUnicode => !unicode[0],
        Look::WordEndHalfUnicode => !unicode[1],
    }
}
