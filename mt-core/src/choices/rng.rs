//! The source of randomness that generators and transforms draw from.

use std::fmt;
use std::sync::Arc;

use super::bits::{Bits, Stream, StreamPosition};
use super::chars;
use super::choice::{Choice, Integer, Lengths, Role};
use super::float::{Float, FloatDomain};
use super::nesting::Nesting;
use super::sampler::Sampler;
use super::tape::Tape;

/// The random choices of one case.
///
/// Whatever is [drawn](Rng::draw) from it shrinks with the rest of the case, and is the same when
/// the case is replayed.
///
/// ```
/// use mt_core::prelude::*;
///
/// let intervals = from_fn(|rng| {
///     let start = rng.draw(0..100);
///     (start, rng.draw(start..=100))
/// });
/// assert!(intervals.samples(7).take(50).all(|(start, end)| start <= end));
/// ```
pub struct Rng {
    pub(crate) sampler: Sampler,
    /// Absent during the search: a fresh case can be made again from its position, so only a failing
    /// one pays for being recorded.
    tape: Option<Box<Tape>>,
    /// Whether there is a tape. A debug build asks this in a third of the time.
    is_recording: bool,
    /// Whether `any()` is to make every value of a type, as for [`Supply::Content`](super::Supply).
    pub(crate) is_content: bool,
    /// The first that `frames` has drawn in this case.
    pub(crate) frame: Option<Frame>,
    nesting: Nesting,
    /// Where the sampler stood at the start of the latest outermost collection, and its length.
    last_list: Option<(Bits, usize)>,
    #[cfg(mt_prove)]
    symbols: super::symbols::Symbols,
}

/// One of the test frames of a category partition.
pub(crate) struct Frame {
    /// How each of them prints.
    pub names: Arc<[String]>,
    pub index: usize,
}

/// One collection in this many repeats the one before, whole or in part.
const ECHO_ODDS: u64 = 8;

impl Rng {
    pub(crate) fn new() -> Self {
        Self {
            sampler: Sampler::new(),
            tape: None,
            is_recording: false,
            is_content: false,
            frame: None,
            nesting: Nesting::default(),
            last_list: None,
            #[cfg(mt_prove)]
            symbols: Default::default(),
        }
    }

    /// Starts case `number` of `stream`, which is the first or follows the one before. Returns its
    /// offset.
    #[inline(always)]
    pub(crate) fn start(&mut self, stream: &Stream, number: u64) -> u64 {
        let offset = self.sampler.bits.advance(stream, number);
        self.sampler.start_in_turn(number);
        if let Some((_, _)) = self.last_list {
            self.last_list = None;
        }
        if let Some(Frame { .. }) = self.frame {
            self.frame = None;
        }
        offset
    }

    /// Starts an earlier case again.
    pub(crate) fn restart(&mut self, stream: Stream, position: StreamPosition) {
        self.sampler.bits = Bits::at(stream, position);
        match position.bias {
            None => self.sampler.start_in_turn(position.number),
            Some(bias) => self.sampler.start_leaning(bias),
        }
        self.last_list = None;
    }

    /// Makes ready for another case after one that unwound.
    pub(crate) fn recover(&mut self) {
        self.nesting.clear();
        self.is_content = false;
    }

    /// Records from here on. Given an earlier record, takes its values in place of fresh ones.
    pub(crate) fn record(&mut self, earlier: Option<Choice>) {
        self.tape = Some(Box::new(Tape::new(earlier)));
        self.is_recording = true;
    }

    /// Makes a fresh draw wherever the earlier record has none.
    pub(crate) fn continue_afresh(&mut self) {
        if let Some(tape) = &mut self.tape {
            tape.continues = true;
        }
    }

    /// Stops recording, and returns the record.
    pub(crate) fn finish(&mut self) -> Choice {
        self.is_recording = false;
        self.tape.take().map_or(Choice::Group(Vec::new()), |tape| tape.finish())
    }

    /// Where the next top-level draw will stand.
    pub(crate) fn mark(&self) -> usize {
        under_prover!(self.symbols.position);
        self.draws().len()
    }

    /// The top-level draws that were recorded so far.
    fn draws(&self) -> &[Choice] {
        self.tape.as_ref().map_or(&[], |tape| tape.so_far())
    }

    /// One that makes those draws again, from the one at `first` on.
    pub(crate) fn replica(&self, first: usize) -> Self {
        let mut replica = Self::new();
        under_prover!(Self { symbols: super::symbols::Symbols { position: first }, ..replica });
        replica.record(Some(Choice::Group(self.draws()[first..].to_vec())));
        replica
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.is_recording
    }

    pub(crate) fn is_playing(&self) -> bool {
        under_prover!(true);
        self.tape.as_ref().is_some_and(|tape| tape.is_playing())
    }

    /// Keeps the choices up to the matching [`close`](Self::close) together, as one value.
    #[inline(always)]
    pub(crate) fn open_group(&mut self) {
        under_prover!(self.symbols.open_group());
        if self.is_recording
            && let Some(tape) = &mut self.tape
        {
            tape.open_group();
        }
    }

    #[inline(always)]
    pub(crate) fn close(&mut self) {
        under_prover!(self.symbols.close());
        if self.is_recording
            && let Some(tape) = &mut self.tape
        {
            tape.close();
        }
    }

    pub(crate) fn erase_last(&mut self) {
        if let Some(tape) = &mut self.tape {
            tape.erase_last();
        }
    }

    #[inline(always)]
    fn settle(&mut self, value: i128, min: i128, max: i128, role: Role) -> i128 {
        under_prover!(self.symbols.integer(min, max, role));
        match &mut self.tape {
            None => value,
            Some(tape) => tape.integer(Integer { value, min, max, role }),
        }
    }

    #[inline(always)]
    pub(crate) fn integer(&mut self, min: i128, max: i128) -> i128 {
        under_prover!(self.settle(min, min, max, Role::Number));
        let proposed = self.sampler.integer(min, max);
        self.settle(proposed, min, max, Role::Number)
    }

    #[inline]
    pub(crate) fn integers<T>(
        &mut self,
        min: i128,
        max: i128,
        len: usize,
        narrow: impl Fn(i128) -> T,
    ) -> Vec<T> {
        under_prover!((0..len).map(|_| narrow(self.integer(min, max))).collect());
        match self.tape {
            None => self.sampler.integers(min, max, len, narrow),
            Some(_) => (0..len).map(|_| narrow(self.integer(min, max))).collect(),
        }
    }

    /// A float from `domain`, without its `max` unless that is `inclusive`.
    #[inline(always)]
    pub(crate) fn float(&mut self, domain: &FloatDomain, inclusive: bool) -> f64 {
        under_prover!(prover::unsupported("an input with floats"));
        let value = self.sampler.float(domain);
        let rounded = if domain.single { value as f32 as f64 } else { value };
        match self.is_recording {
            false if rounded > domain.min && rounded < domain.max => rounded,
            _ => self.settle_float(value, if inclusive { *domain } else { domain.without_max() }),
        }
    }

    #[inline(never)]
    fn settle_float(&mut self, proposed: f64, domain: FloatDomain) -> f64 {
        let value = domain.admit(proposed);
        self.tape.as_mut().map_or(value, |tape| tape.float(Float { value, domain }))
    }

    /// One of `count` alternatives, all equally likely. The first is the simplest.
    #[inline]
    pub(crate) fn pick(&mut self, count: usize) -> usize {
        let proposed = self.sampler.bits.below(count as u64) as usize;
        self.pick_proposed(proposed, count)
    }

    /// One of `count` alternatives, which in a fresh case is `proposed`.
    #[inline(always)]
    pub(crate) fn pick_proposed(&mut self, proposed: usize, count: usize) -> usize {
        self.settle(proposed as i128, 0, count as i128 - 1, Role::Pick) as usize
    }

    pub(crate) fn char(&mut self) -> char {
        under_prover!(self.symbols.char(false));
        let literal = self.sampler.literal_char().map(chars::position);
        let proposed = literal.unwrap_or_else(|| self.sampler.char());
        self.settle_char(proposed)
    }

    pub(crate) fn text(&mut self) -> String {
        let (len, resume) = self.propose_list(Lengths::ANY);
        let is_nested = self.nesting.lists > 1;
        let prose = if self.is_playing() { None } else { self.sampler.prose(is_nested) };
        let len = prose.as_ref().map_or(len, |prose| prose.chars().count());
        let len = self.settle_list(len, Lengths::ANY);
        let (mut text, mut prose) =
            (String::with_capacity(len), prose.as_deref().unwrap_or("").chars());
        for at in 0..len {
            let proposed = match prose.next() {
                Some(next) => chars::position(next),
                None => self.sampler.char_in_text(at, len),
            };
            text.push(self.settle_char(proposed));
        }
        self.close_list(resume);
        text
    }

    #[inline(always)]
    fn settle_char(&mut self, proposed: u32) -> char {
        under_prover!(self.symbols.char(true));
        chars::at(self.settle(proposed.into(), 0, chars::LAST.into(), Role::Char) as u32)
    }

    #[cfg(feature = "proptest")]
    pub(crate) fn foreign(&mut self) -> super::Foreign {
        under_prover!(prover::unsupported("a strategy of proptest"));
        let proposed = super::Foreign { seed: self.sampler.bits.word(), steps: Vec::new() };
        match &mut self.tape {
            None => proposed,
            Some(tape) => tape.foreign(proposed),
        }
    }

    /// Reorders `len` items through calls of `swap`. With `must_move`, a fresh case never leaves
    /// two or more items as they were.
    #[inline]
    pub(crate) fn shuffle(&mut self, len: usize, must_move: bool, swap: impl FnMut(usize, usize)) {
        under_prover!(rearrange(self.symbols.permutation(len, must_move), swap));
        let Some(tape) = &mut self.tape else {
            return fisher_yates(&mut self.sampler, len, must_move, swap);
        };
        let mut proposed: Vec<usize> = (0..len).collect();
        fisher_yates(&mut self.sampler, len, must_move, |a, b| proposed.swap(a, b));
        rearrange(tape.permutation(proposed), swap);
    }

    /// Chooses a length, and has `fill` draw that many items, each as one choice or group.
    #[inline]
    pub(crate) fn list<T>(
        &mut self,
        lengths: Lengths,
        fill: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        let (len, resume) = self.open_list(lengths);
        let list = fill(self, len);
        self.close_list(resume);
        list
    }

    /// Like [`list`](Self::list), for items that may hold the type that is being generated.
    #[inline]
    pub(crate) fn branches<T>(
        &mut self,
        mut lengths: Lengths,
        fill: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        if self.nesting.is_spent() {
            lengths.max = lengths.min;
        }
        self.list(lengths, fill)
    }

    /// Returns the length, and what [`close_list`](Self::close_list) needs.
    pub(crate) fn open_list(&mut self, lengths: Lengths) -> (usize, Option<Bits>) {
        let (len, resume) = self.propose_list(lengths);
        (self.settle_list(len, lengths), resume)
    }

    #[inline(always)]
    fn propose_list(&mut self, lengths: Lengths) -> (usize, Option<Bits>) {
        under_prover!({
            self.nesting.lists += 1;
            (0, None)
        });
        let mut len = self.sampler.length(lengths, self.nesting.typical_length());
        let mut resume = None;
        if self.nesting.lists == 0 && !self.sampler.is_uniform {
            // Equal collections, or one that begins as another does, hardly ever arise by chance.
            match self.last_list.take() {
                Some((start, earlier)) if self.sampler.bits.below(ECHO_ODDS) == 0 => {
                    if self.sampler.bits.below(2) == 0 {
                        len = earlier.clamp(lengths.min, lengths.max);
                    }
                    resume = Some(std::mem::replace(&mut self.sampler.bits, start));
                }
                _ => {}
            }
            self.last_list = Some((self.sampler.bits.clone(), len));
        }
        self.nesting.lists += 1;
        (len, resume)
    }

    #[inline(always)]
    fn settle_list(&mut self, proposed: usize, lengths: Lengths) -> usize {
        under_prover!(self.symbols.open_list(lengths));
        match &mut self.tape {
            Some(tape) => tape.open_list(proposed, lengths),
            None => proposed,
        }
    }

    pub(crate) fn close_list(&mut self, resume: Option<Bits>) {
        self.nesting.lists -= 1;
        self.sampler.end_collection();
        if let Some(mark) = resume {
            self.sampler.bits = mark;
        }
        self.close();
    }

    /// Generates a value of a type that may hold itself.
    pub(crate) fn nest<T>(&mut self, name: &'static str, draw: impl FnOnce(&mut Self) -> T) -> T {
        let fresh = (!self.is_playing()).then(|| self.sampler.bits.word());
        self.nesting.enter(name, fresh, self.is_content);
        assert!(
            !self.nesting.is_endless(),
            "`{name}` never stops recursing; give it a variant or a generator that ends"
        );
        let value = draw(self);
        self.nesting.leave();
        value
    }

    /// Whether the value being generated must take its shortest way out of a recursion.
    pub(crate) fn must_end(&self) -> bool {
        self.nesting.is_spent()
    }
}

/// Brings the item at `order[i]` to position `i`.
fn rearrange(mut order: Vec<usize>, mut swap: impl FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut to = start;
        while order[to] != start {
            let from = std::mem::replace(&mut order[to], to);
            swap(to, from);
            to = from;
        }
        order[to] = to;
    }
}

#[inline]
fn fisher_yates(
    sampler: &mut Sampler,
    len: usize,
    must_move: bool,
    mut swap: impl FnMut(usize, usize),
) {
    // A local copy stays in registers.
    let mut bits = sampler.bits.clone();
    let mut moved = false;
    let mut last = len;
    while last > 1 {
        let other = bits.below(last as u64) as usize;
        last -= 1;
        moved |= other != last;
        swap(last, other);
    }
    if must_move && !moved && len > 1 {
        swap(0, 1 + bits.below(len as u64 - 1) as usize);
    }
    sampler.bits = bits;
}

impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rng").finish_non_exhaustive()
    }
}
