//! Records the choices of a case, and plays an earlier record back.

use super::choice::{Choice, Integer, Lengths};
use super::float::Float;

/// Playback never fails: a value outside its bounds moves to the nearest one inside, and a missing
/// or mistyped choice becomes the simplest. Any edit of a record is thus a valid case.
///
/// All open lists and groups share two stacks, so that a plain draw allocates nothing.
#[derive(Debug)]
pub(super) struct Tape {
    playing: bool,
    /// Whether a missing or mistyped choice is fresh, and not the simplest.
    pub continues: bool,
    /// The next choice is last.
    unplayed: Vec<Choice>,
    recorded: Vec<Choice>,
    open: Vec<OpenGroup>,
}

/// Where an open list or group starts on each stack.
#[derive(Debug)]
struct OpenGroup {
    unplayed: usize,
    recorded: usize,
    /// Set for a list.
    lengths: Option<Lengths>,
}

impl Tape {
    /// A tape that plays `record` back, or without one keeps the proposed values.
    pub fn new(record: Option<Choice>) -> Self {
        let mut tape = Self {
            playing: record.is_some(),
            continues: false,
            unplayed: Vec::new(),
            recorded: Vec::new(),
            open: Vec::new(),
        };
        tape.unpack(record);
        tape
    }

    /// Whether the next draw comes from the record, or is the simplest for lack of one.
    pub fn is_playing(&self) -> bool {
        self.playing && (!self.continues || self.has_next())
    }

    pub fn integer(&mut self, mut integer: Integer) -> i128 {
        if self.playing {
            integer.value = match self.next() {
                Some(Choice::Integer(played)) => played.value.clamp(integer.min, integer.max),
                _ if self.continues => integer.value,
                _ => integer.origin(),
            };
        }
        self.recorded.push(Choice::Integer(integer));
        integer.value
    }

    pub fn float(&mut self, mut float: Float) -> f64 {
        if self.playing {
            float.value = match self.next() {
                Some(Choice::Float(played)) => float.domain.admit(played.value),
                _ if self.continues => float.value,
                _ => float.domain.origin(),
            };
        }
        self.recorded.push(Choice::Float(float));
        float.value
    }

    /// A played permutation of another length keeps the relative order of the items that remain.
    pub fn permutation(&mut self, mut order: Vec<usize>) -> Vec<usize> {
        if self.playing {
            let len = order.len();
            order = match self.next() {
                Some(Choice::Permutation(played)) => played,
                _ if self.continues => order,
                _ => Vec::new(),
            };
            order.retain(|&from| from < len);
            order.extend(order.len()..len);
        }
        self.recorded.push(Choice::Permutation(order.clone()));
        order
    }

    #[cfg(feature = "proptest")]
    pub fn foreign(&mut self, mut foreign: super::Foreign) -> super::Foreign {
        if self.playing {
            foreign = match self.next() {
                Some(Choice::Foreign(played)) => played,
                _ if self.continues => foreign,
                _ => super::Foreign::default(),
            };
        }
        self.recorded.push(Choice::Foreign(foreign.clone()));
        foreign
    }

    /// Starts a list, and returns its length.
    pub fn open_list(&mut self, proposed: usize, lengths: Lengths) -> usize {
        let (items, is_played) = match self.next() {
            Some(Choice::List(items, _)) => (items, true),
            _ => (Vec::new(), self.playing && !self.continues),
        };
        let len = if is_played { items.len().clamp(lengths.min, lengths.max) } else { proposed };
        self.start(Some(lengths));
        self.unplayed.extend(items.into_iter().rev());
        len
    }

    pub fn open_group(&mut self) {
        let played = self.next();
        self.start(None);
        self.unpack(played);
    }

    /// Ends the innermost list or group. A group around a single value is recorded as that value.
    pub fn close(&mut self) {
        let Some(OpenGroup { unplayed, recorded, lengths }) = self.open.pop() else { return };
        self.unplayed.truncate(unplayed);
        let choice = match (lengths, &self.recorded[recorded..]) {
            (Some(lengths), _) => Choice::List(self.recorded.drain(recorded..).collect(), lengths),
            (None, [only]) if !matches!(only, Choice::Group(_)) => return,
            (None, _) => Choice::Group(self.recorded.drain(recorded..).collect()),
        };
        self.recorded.push(choice);
    }

    /// Forgets the latest draw, which a filter turned down.
    pub fn erase_last(&mut self) {
        self.recorded.pop();
    }

    /// The top-level draws that are complete.
    pub fn so_far(&self) -> &[Choice] {
        &self.recorded[..self.open.first().map_or(self.recorded.len(), |frame| frame.recorded)]
    }

    /// The record, also of a case that a panic cut short.
    pub fn finish(mut self) -> Choice {
        while !self.open.is_empty() {
            self.close();
        }
        self.recorded.shrink_to_fit();
        Choice::Group(self.recorded)
    }

    fn start(&mut self, lengths: Option<Lengths>) {
        self.open.push(OpenGroup {
            unplayed: self.unplayed.len(),
            recorded: self.recorded.len(),
            lengths,
        });
    }

    /// The next choice of the innermost list or group.
    fn next(&mut self) -> Option<Choice> {
        if self.has_next() { self.unplayed.pop() } else { None }
    }

    fn has_next(&self) -> bool {
        self.unplayed.len() > self.open.last().map_or(0, |frame| frame.unplayed)
    }

    fn unpack(&mut self, group: Option<Choice>) {
        match group {
            Some(Choice::Group(parts)) => self.unplayed.extend(parts.into_iter().rev()),
            single => self.unplayed.extend(single),
        }
    }
}
