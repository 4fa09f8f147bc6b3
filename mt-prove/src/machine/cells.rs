//! A run of bytes, kept as the values that were stored there.
//!
//! A value is taken apart only if a load asks for a part of it. So pointers and sums come back from
//! memory as they went in.

use std::rc::Rc;

use super::scalar::Scalar;
use crate::terms::{Op, Term, Terms, Width};

pub(super) const MAX_SCALAR_BYTES: usize = 16;

/// Merged cells nest no deeper, since reading one can take time that doubles with each level.
const MAX_DEPTH: u32 = 10;

/// Says which way a condition goes, if that is known.
type Decide<'a> = &'a dyn Fn(Term) -> Option<bool>;

#[derive(Clone, PartialEq)]
pub(crate) struct Cells {
    pub len: usize,
    /// In order. What none covers is uninitialised.
    list: Vec<Cell>,
}

/// At `start`, the `len` bytes of its content that come after the first `skip`.
#[derive(Clone, PartialEq)]
struct Cell {
    start: usize,
    len: usize,
    skip: usize,
    content: Content,
}

#[derive(Clone)]
enum Content {
    /// With its length.
    Scalar(Scalar, usize),
    Constant(Rc<[u8]>),
    /// Where two paths have laid memory out differently, as for two variants of an enum.
    Merged(Term, Rc<[Cells; 2]>),
}

impl Cells {
    pub fn undefined(len: usize) -> Self {
        Self { len, list: Vec::new() }
    }

    pub fn of_scalar(scalar: Scalar, len: usize) -> Self {
        match scalar.undefined {
            Term::TRUE => Self::undefined(len),
            _ => Self::of(Content::Scalar(scalar, len), len),
        }
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::of(Content::Constant(bytes.into()), bytes.len())
    }

    fn of(content: Content, len: usize) -> Self {
        Self {
            len,
            list: Vec::from_iter((len > 0).then_some(Cell { start: 0, len, skip: 0, content })),
        }
    }

    pub fn slice(&self, start: usize, len: usize) -> Self {
        let cells = self.list[self.overlapping(start, start + len)].iter();
        let list = cells.filter_map(|cell| cell.clipped(start, start + len));
        Self { len, list: list.map(|cell| Cell { start: cell.start - start, ..cell }).collect() }
    }

    pub fn write(&mut self, start: usize, new: Self) {
        // The neighbours are taken too, so that the pieces of one value can join again.
        let (end, mut cells) = (start + new.len, Vec::<Cell>::new());
        let range = self.overlapping(start.saturating_sub(1), end + 1);
        let old = &self.list[range.clone()];
        let before = old.iter().filter_map(|cell| cell.clipped(0, start));
        let after = old.iter().filter_map(|cell| cell.clipped(end, usize::MAX));
        let new = new.list.into_iter().map(|cell| Cell { start: cell.start + start, ..cell });
        for cell in before.chain(new).chain(after) {
            match cells.last_mut() {
                Some(last) if last.is_continued_by(&cell) => last.len += cell.len,
                _ => cells.push(cell),
            }
        }
        self.list.splice(range, cells);
    }

    fn overlapping(&self, start: usize, end: usize) -> std::ops::Range<usize> {
        let first = self.list.partition_point(|cell| cell.end() <= start);
        first..first + self.list[first..].partition_point(|cell| cell.start < end)
    }

    pub fn choose(terms: &Terms, condition: Term, yes: &Self, no: &Self) -> Self {
        if let Some(holds) = terms.as_truth(condition) {
            return if holds { yes } else { no }.clone();
        }
        let mut chosen = yes.clone();
        for (start, len) in Self::common_pieces([yes, no]) {
            let sides = [yes, no].map(|side| side.slice(start, len));
            if sides[0] == sides[1] {
                continue;
            }
            let has_scalar = sides
                .iter()
                .flat_map(|it| &it.list)
                .any(|it| matches!(it.content, Content::Scalar(..)));
            let scalar = |side: &Self| has_scalar.then(|| side.whole(terms, &|_| None))?;
            let part = match scalar(&sides[0]).zip(scalar(&sides[1])) {
                Some((yes, no)) => Self::of_scalar(Scalar::choose(terms, condition, yes, no), len),
                None if sides.iter().any(|it| it.is_deeper_than(MAX_DEPTH)) => {
                    Self::bytewise(terms, condition, &sides)
                }
                None => Self::of(Content::Merged(condition, Rc::new(sides)), len),
            };
            chosen.write(start, part);
        }
        chosen
    }

    fn is_deeper_than(&self, depth: u32) -> bool {
        self.list.iter().any(|cell| match &cell.content {
            Content::Merged(_, sides) => {
                depth == 0 || sides.iter().any(|it| it.is_deeper_than(depth - 1))
            }
            _ => false,
        })
    }

    /// A pointer among them becomes undefined.
    fn bytewise(terms: &Terms, condition: Term, sides: &[Self; 2]) -> Self {
        let mut bytes = Self::undefined(sides[0].len);
        for at in 0..bytes.len {
            let [yes, no] = sides.each_ref().map(|side| side.slice(at, 1).scalar(terms, &|_| None));
            bytes.write(at, Self::of_scalar(Scalar::choose(terms, condition, yes, no), 1));
        }
        bytes
    }

    /// The starts and the lengths of the smallest pieces that take no scalar of either apart.
    pub fn common_pieces(both: [&Self; 2]) -> Vec<(usize, usize)> {
        let mut cuts = vec![0, both[0].len];
        both.iter().for_each(|side| side.add_ends(&mut cuts, 0, 1));
        cuts.sort_unstable();
        cuts.dedup();
        cuts.retain(|&at| both.iter().all(|side| side.can_cut(at)));
        cuts.iter().zip(&cuts[1..]).map(|(&start, &end)| (start, end - start)).collect()
    }

    /// Where its cells begin and end, and those of the merged cells in it, so many deep.
    fn add_ends(&self, ends: &mut Vec<usize>, offset: usize, depth: u32) {
        for cell in &self.list {
            ends.extend([offset + cell.start, offset + cell.end()]);
            if let (Content::Merged(_, sides), Some(depth)) = (&cell.content, depth.checked_sub(1))
            {
                sides.iter().for_each(|it| {
                    it.slice(cell.skip, cell.len).add_ends(ends, offset + cell.start, depth)
                });
            }
        }
    }

    /// Whether no scalar lies on both sides of the place.
    fn can_cut(&self, at: usize) -> bool {
        let around = self.list[self.overlapping(at, at + 1)].first().filter(|cell| cell.start < at);
        around.is_none_or(|cell| match &cell.content {
            Content::Scalar(..) => false,
            Content::Constant(_) => true,
            Content::Merged(_, sides) => {
                sides.iter().all(|it| it.can_cut(at - cell.start + cell.skip))
            }
        })
    }

    /// These bytes as one value, if nothing is lost by that.
    pub fn whole(&self, terms: &Terms, decide: Decide<'_>) -> Option<Scalar> {
        let cell = match &self.list[..] {
            [] => return Some(Scalar::UNDEFINED),
            [cell] if cell.len == self.len => cell,
            _ => return None,
        };
        match &cell.content {
            Content::Scalar(scalar, len) => (*len == cell.len).then_some(*scalar),
            Content::Constant(bytes) => (cell.len <= MAX_SCALAR_BYTES).then(|| {
                let bytes = bytes[cell.skip..][..cell.len].iter().rev();
                Scalar::of(terms.int(bytes.fold(0, |number, &byte| number << 8 | i128::from(byte))))
            }),
            Content::Merged(condition, sides) => {
                cell.chosen(terms, (*condition, sides), decide, |side| side.whole(terms, decide))
            }
        }
    }

    /// These bytes as one value. It is undefined if any of them is, or is a piece of a pointer.
    pub fn scalar(&self, terms: &Terms, decide: Decide<'_>) -> Scalar {
        if let Some(whole) = self.whole(terms, decide) {
            return whole;
        } else if self.list.iter().map(|cell| cell.len).sum::<usize>() < self.len {
            return Scalar::UNDEFINED;
        }
        let mut sum = Scalar::of(Term::ZERO);
        for cell in &self.list {
            let piece = cell.scalar(terms, decide);
            if cell.len == self.len {
                return piece;
            }
            let number = terms.wrap(piece.number, Width::unsigned(8 * cell.len as u32));
            sum.number =
                terms.add(sum.number, terms.binary(Op::Shl, number, terms.size(8 * cell.start)));
            sum = sum.undefined_if(terms, is_no_number(terms, piece));
        }
        sum
    }
}

impl Cell {
    fn end(&self) -> usize {
        self.start + self.len
    }

    fn clipped(&self, start: usize, end: usize) -> Option<Self> {
        let (start, end) = (start.max(self.start), end.min(self.end()));
        (start < end).then(|| Self {
            start,
            len: end - start,
            skip: self.skip + start - self.start,
            content: self.content.clone(),
        })
    }

    fn is_continued_by(&self, next: &Self) -> bool {
        (self.end(), self.skip + self.len, &self.content) == (next.start, next.skip, &next.content)
    }

    fn scalar(&self, terms: &Terms, decide: Decide<'_>) -> Scalar {
        match &self.content {
            Content::Scalar(scalar, len) if *len == self.len => *scalar,
            Content::Scalar(scalar, _) => {
                let number = terms.binary(Op::Shr, scalar.number, terms.size(8 * self.skip));
                Scalar::of(number).undefined_if(terms, is_no_number(terms, *scalar))
            }
            Content::Constant(bytes) => Cells::of_bytes(&bytes[self.skip..][..self.len])
                .whole(terms, decide)
                .unwrap_or(Scalar::UNDEFINED),
            Content::Merged(condition, sides) => {
                let read = |side: &Cells| Some(side.scalar(terms, decide));
                self.chosen(terms, (*condition, sides), decide, read).unwrap_or(Scalar::UNDEFINED)
            }
        }
    }

    fn chosen(
        &self,
        terms: &Terms,
        (condition, sides): (Term, &[Cells; 2]),
        decide: Decide<'_>,
        read: impl Fn(&Cells) -> Option<Scalar>,
    ) -> Option<Scalar> {
        let side = |holds: bool| read(&sides[usize::from(!holds)].slice(self.skip, self.len));
        match decide(condition) {
            Some(holds) => side(holds),
            None => Some(Scalar::choose(terms, condition, side(true)?, side(false)?)),
        }
    }
}

fn is_no_number(terms: &Terms, scalar: Scalar) -> Term {
    terms.or(scalar.undefined, terms.not(terms.equal(scalar.object, Term::ZERO)))
}

/// Large contents are the same only if they are one.
impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scalar(a, m), Self::Scalar(b, n)) => (a, m) == (b, n),
            (Self::Constant(a), Self::Constant(b)) => Rc::ptr_eq(a, b),
            (Self::Merged(_, a), Self::Merged(_, b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}
