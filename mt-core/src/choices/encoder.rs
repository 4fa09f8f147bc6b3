//! Turns a value back into the choices that would draw it.

use super::choice::{Choice, Integer, Lengths, Role};
use super::float::{Float, FloatDomain};

/// A larger value would take too much memory to shrink, and a deeper one too much stack.
const MAX_CHOICES: usize = 200_000;
const MAX_DEPTH: usize = 500;

/// Each method mirrors a draw, and gives `None` past a limit. The bounds are left open, since
/// playback takes them from the generators.
#[doc(hidden)]
pub struct Encoder {
    /// Whether the choices are for [`Supply::Content`](super::Supply::Content).
    pub(crate) is_content: bool,
    /// Whether the choices are only stored, and not shrunk.
    pub(crate) stays_whole: bool,
    parts: Vec<Choice>,
    count: usize,
    depth: usize,
}

pub type Encode<'a> = &'a mut dyn FnMut(&mut Encoder) -> Option<()>;

impl Encoder {
    /// The choices of one top-level draw.
    pub(crate) fn run(is_content: bool, encode: Encode<'_>) -> Option<Choice> {
        let mut encoder =
            Self { is_content, stays_whole: true, parts: Vec::new(), count: 0, depth: 0 };
        encoder.nested(encode).map(Choice::Group)
    }

    pub(crate) fn integer(&mut self, value: i128) -> Option<()> {
        let (min, max) = (i128::MIN, i128::MAX);
        self.push(Choice::Integer(Integer { value, min, max, role: Role::Number }))
    }

    pub(crate) fn float(&mut self, value: f64) -> Option<()> {
        self.push(Choice::Float(Float { value, domain: FloatDomain::ALL }))
    }

    /// As [`Rng::draw`](super::Rng::draw). After `None`, nothing has been added.
    pub fn group(&mut self, encode: Encode<'_>) -> Option<()> {
        let mut parts = self.nested(encode)?;
        // As a tape records it. The items of some lists are played back only in that form.
        if matches!(&parts[..], [only] if !matches!(only, Choice::Group(_))) {
            self.parts.append(&mut parts);
            return Some(());
        }
        self.push(Choice::Group(parts))
    }

    pub(crate) fn list(&mut self, encode: Encode<'_>) -> Option<()> {
        let items = self.nested(encode)?;
        self.push(Choice::List(items, Lengths::ANY))
    }

    fn nested(&mut self, encode: Encode<'_>) -> Option<Vec<Choice>> {
        let outer = std::mem::take(&mut self.parts);
        self.depth += 1;
        let encoded = if self.depth <= MAX_DEPTH { encode(self) } else { None };
        self.depth -= 1;
        let parts = std::mem::replace(&mut self.parts, outer);
        encoded.map(|()| parts)
    }

    fn push(&mut self, choice: Choice) -> Option<()> {
        self.count += usize::from(choice.children().is_empty());
        self.parts.push(choice);
        (self.count <= MAX_CHOICES).then_some(())
    }
}
