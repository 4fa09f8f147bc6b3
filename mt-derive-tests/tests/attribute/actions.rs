//! `#[actions]` and `walks`.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use mt_core::prelude::*;
use mt_core::{Returned, actions};

use crate::run;

#[derive(Default)]
pub struct Queue {
    slots: Vec<u8>,
    head: usize,
}

#[actions(input(push = 0..10), skip(retain))]
impl Queue {
    pub fn push(&mut self, item: u8) {
        self.slots.push(item);
    }

    pub fn pop(&mut self) -> Option<u8> {
        self.head += 1;
        let item = self.slots.get(self.head - 1).copied();
        self.head -= usize::from(item.is_none());
        item
    }

    /// Forgets that the head has moved.
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    pub fn retain(&mut self, keep: impl Fn(&u8) -> bool) {
        self.slots.retain(keep);
    }
}

#[metamorphic(name = like_a_deque, should_fail, follow_up = |actions| {
    let mut model = VecDeque::new();
    actions.into_iter().map(|action| match action {
        QueueAction::Push(item) => Returned::new(&model.push_back(item)),
        QueueAction::Pop => Returned::new(&model.pop_front()),
        QueueAction::Clear => Returned::new(&model.clear()),
    }).collect()
})]
fn history(actions: &[QueueAction]) -> Vec<Returned> {
    let mut queue = Queue::default();
    queue.retain(|_| true);
    actions.iter().map(|action| action.apply(&mut queue)).collect()
}

#[test]
fn a_difference_from_the_model_shrinks_to_a_few_calls() {
    let outcome = run("actions::history_metamorphic::like_a_deque");
    assert_eq!(outcome.source(), Some("[push(0), pop(), clear(), push(0), pop()]"), "{outcome}");
}

#[derive(Debug, Default, PartialEq)]
pub struct Store<V>(BTreeMap<String, Vec<V>>);

#[actions(name = Edit, types(V = i8), input(set = (strings("ab", 1), any()), remove = strings("ab", 1)))]
impl<V: Clone> Store<V> {
    pub fn set(&mut self, key: String, values: Vec<V>) -> &mut Self {
        self.0.insert(key, values);
        self
    }

    pub fn remove(&mut self, key: &str) -> impl Iterator<Item = V> {
        self.0.remove(key).into_iter().flatten()
    }

    pub(crate) fn add_to_all(&mut self, values: &[V], times: &bool) {
        self.0.values_mut().filter(|_| *times).for_each(|own| own.extend_from_slice(values));
    }

    #[cfg(any())]
    pub fn absent(&mut self, _: Unknown) {}
}

#[metamorphic(transform = swap_commuting(|a, b| matches!((a, b), (Edit::Remove(_), Edit::Remove(_)))))]
fn edited(edits: &[Edit]) -> Store<i8> {
    let mut store = Store::default();
    edits.iter().for_each(|edit| drop(edit.apply(&mut store)));
    store
}

#[test]
fn an_action_reads_as_its_call_and_gives_what_that_returned() {
    let edits =
        [Edit::Set("a".into(), vec![1]), Edit::AddToAll(vec![2], true), Edit::Remove("a".into())];
    assert_eq!(
        format!("{edits:?}"),
        r#"[set("a".into(), vec![1]), add_to_all(&[2], &true), remove("a")]"#
    );
    let mut store = Store::default();
    let [_, nothing, items] = edits.map(|edit| edit.apply(&mut store));
    assert_eq!([nothing, items], [Returned::new(&()), Returned::new(&[1, 2])]);
}

pub struct Handle;

pub struct Pool;

#[actions]
impl Pool {
    pub fn take(&mut self, is_free: bool) -> Option<Handle> {
        is_free.then_some(Handle)
    }
}

#[actions(name = Transfer)]
impl Handle {
    pub fn read(&mut self, buffer: &mut [u8]) -> Range<usize> {
        buffer.fill(9);
        0..buffer.len()
    }
}

#[test]
fn an_action_gives_a_range_as_it_is_and_what_it_wrote_to_an_argument() {
    assert_eq!(Transfer::Read(vec![0, 0]).apply(&mut Handle), Returned::new(&(0..2, [9, 9])));
}

#[metamorphic(ignore, transform = |PoolAction::Take(is_free)| PoolAction::Take(!is_free))]
fn taken(action: PoolAction) -> Returned {
    action.apply(&mut Pool)
}

#[test]
fn answers_that_cannot_be_printed_are_never_taken_for_equal() {
    let outcome = run("actions::taken_metamorphic::holds");
    assert_eq!(outcome.verdict(), Verdict::Error, "{outcome}");
    assert!(outcome.to_string().contains("give its type a `Debug`"), "{outcome}");
}

#[metamorphic(should_fail, property = |removed| removed < 2,
    input = walks(0_usize, |len, rng| {
        let removal = (*len > 0 && rng.draw(any())).then(|| rng.draw(0..*len));
        *len = if removal.is_some() { *len - 1 } else { *len + 1 };
        removal
    }, 0..30))]
fn removed(steps: &[Option<usize>]) -> usize {
    let mut items = Vec::new();
    for step in steps {
        match *step {
            Some(at) => items.remove(at),
            None => items.push(()),
        }
    }
    steps.iter().flatten().count()
}

#[test]
fn a_walk_stays_valid_as_it_shrinks() {
    let outcome = run("actions::removed_metamorphic::holds");
    assert_eq!(outcome.verdict(), Verdict::Violated, "{outcome}");
    assert_eq!(outcome.source().map(|steps| steps.split(',').count()), Some(4), "{outcome}");
}
