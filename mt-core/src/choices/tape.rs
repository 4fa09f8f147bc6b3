//! Records the choices of a case, and plays an earlier record back.

use std::vec;

use super::choice::{Choice, Integer, Lengths};
use super::float::Float;

/// Playback never fails: a value outside its bounds moves to the nearest one inside, and a missing
/// or mistyped choice becomes the simplest. Any edit of a record is thus a valid case.
#[derive(Debug)]
pub(super) struct Tape {
    playing: bool,
    current: Frame,
    enclosing: Vec<Frame>,
}

#[derive(Debug)]
struct Frame {
    unplayed: vec::IntoIter<Choice>,
    recorded: Vec<Choice>,
    /// Set for a list.
    lengths: Option<Lengths>,
}

impl Frame {
    fn new(unplayed: Vec<Choice>, lengths: Option<Lengths>) -> Self {
        Self { unplayed: unplayed.into_iter(), recorded: Vec::new(), lengths }
    }
}

impl Tape {
    /// A tape that plays `record` back, or without one keeps the proposed values.
    pub fn new(record: Option<Choice>) -> Self {
        let playing = record.is_some();
        Self { playing, current: Frame::new(parts_of(record), None), enclosing: Vec::new() }
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn integer(&mut self, mut integer: Integer) -> i128 {
        if self.playing {
            integer.value = match self.current.unplayed.next() {
                Some(Choice::Integer(played)) => played.value.clamp(integer.min, integer.max),
                _ => integer.origin(),
            };
        }
        self.current.recorded.push(Choice::Integer(integer));
        integer.value
    }

    pub fn float(&mut self, mut float: Float) -> f64 {
        if self.playing {
            float.value = match self.current.unplayed.next() {
                Some(Choice::Float(played)) => float.domain.admit(played.value),
                _ => float.domain.origin(),
            };
        }
        self.current.recorded.push(Choice::Float(float));
        float.value
    }

    /// A played permutation of another length keeps the relative order of the items that remain.
    pub fn permutation(&mut self, mut order: Vec<usize>) -> Vec<usize> {
        if self.playing {
            let len = order.len();
            order = match self.current.unplayed.next() {
                Some(Choice::Permutation(played)) => played,
                _ => Vec::new(),
            };
            order.retain(|&from| from < len);
            order.extend(order.len()..len);
        }
        self.current.recorded.push(Choice::Permutation(order.clone()));
        order
    }

    #[cfg(feature = "proptest")]
    pub fn foreign(&mut self, mut foreign: super::Foreign) -> super::Foreign {
        if self.playing {
            foreign = match self.current.unplayed.next() {
                Some(Choice::Foreign(played)) => played,
                _ => super::Foreign::default(),
            };
        }
        self.current.recorded.push(Choice::Foreign(foreign.clone()));
        foreign
    }

    /// Starts a list, and returns its length.
    pub fn open_list(&mut self, proposed: usize, lengths: Lengths) -> usize {
        let items = match self.current.unplayed.next() {
            Some(Choice::List(items, _)) => items,
            _ => Vec::new(),
        };
        let len = if self.playing { items.len().clamp(lengths.min, lengths.max) } else { proposed };
        self.open(Frame::new(items, Some(lengths)));
        len
    }

    pub fn open_group(&mut self) {
        let parts = parts_of(self.current.unplayed.next());
        self.open(Frame::new(parts, None));
    }

    fn open(&mut self, frame: Frame) {
        self.enclosing.push(std::mem::replace(&mut self.current, frame));
    }

    /// Ends the innermost list or group. A group around a single value is recorded as that value.
    pub fn close(&mut self) {
        let Some(parent) = self.enclosing.pop() else { return };
        let Frame { mut recorded, lengths, .. } = std::mem::replace(&mut self.current, parent);
        let choice = match (lengths, recorded.as_slice()) {
            (Some(lengths), _) => Choice::List(recorded, lengths),
            (None, [only]) if !matches!(only, Choice::Group(_)) => recorded.remove(0),
            (None, _) => Choice::Group(recorded),
        };
        self.current.recorded.push(choice);
    }

    /// Forgets the latest draw, which a filter turned down.
    pub fn erase_last(&mut self) {
        self.current.recorded.pop();
    }

    /// The record, also of a case that a panic cut short.
    pub fn finish(mut self) -> Choice {
        while !self.enclosing.is_empty() {
            self.close();
        }
        Choice::Group(self.current.recorded)
    }
}

fn parts_of(choice: Option<Choice>) -> Vec<Choice> {
    match choice {
        Some(Choice::Group(parts)) => parts,
        single => single.into_iter().collect(),
    }
}
