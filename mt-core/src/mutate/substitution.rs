//! Finds one operand of a comparison among the choices, and puts the other in its place.

use std::cmp::Reverse;

use super::{HOLE, LARGEST, is_list, pick, place};
use crate::choices::{Bits, Choice, Integer, Role, chars};

/// So many comparisons are tried for one that has an operand in the input as it is.
const TRIES: usize = 6;

/// A case keeps no more comparisons, and tries so many of them one by one.
const MOST: usize = 128;
const FIRST: usize = 4;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Comparison {
    /// The first `len` bytes of each count. An integer has its least byte first.
    pub operands: [[u8; 32]; 2],
    pub len: usize,
    pub is_integer: bool,
}

/// Those of one case.
pub(crate) struct Comparisons {
    all: Vec<Comparison>,
    /// Most cases give way to better ones before they are mutated, so ranking waits for the first.
    substitutions: usize,
}

impl Comparisons {
    pub fn new(all: Vec<Comparison>) -> Self {
        Self { all, substitutions: 0 }
    }

    /// `tree` is a copy of the case's choices. Returns whether it was edited.
    ///
    /// A `sieve` names a third of all operands, which are left alone. So an operand that brings a
    /// crash does not end every process early.
    pub fn substitute(&mut self, tree: &mut Choice, sieve: Option<u64>, bits: &mut Bits) -> bool {
        if self.substitutions == 0 {
            if let Some(sieve) = sieve {
                let hash =
                    |hash: u64, &byte: &u8| Bits::seeded(hash ^ u64::from(byte)).below(u64::MAX);
                let passes = |operand: &[u8]| operand.iter().fold(sieve, hash) % 3 > 0;
                self.all.retain(|it| it.operands.iter().all(|operand| passes(&operand[..it.len])));
            }
            rank(&mut self.all, tree);
        }
        // The likeliest few come first, each by itself.
        let turn = self.substitutions / 2;
        self.substitutions += 1;
        let among = self.all.get(turn..=turn).filter(|_| turn < FIRST).unwrap_or(&self.all);
        !among.is_empty() && substitute(tree, among, bits)
    }
}

/// Keeps the comparisons that most likely depend on the tree, the likeliest first.
fn rank(comparisons: &mut Vec<Comparison>, tree: &Choice) {
    let mut integers = Vec::new();
    for node in tree.nodes().take(LARGEST) {
        if let Choice::Integer(integer) = node {
            integers.push((seen(integer), integer));
        }
    }
    let mut bytes = Vec::new();
    for &(value, integer) in &integers {
        match char::from_u32(value as u32).filter(|_| integer.role == Role::Char) {
            Some(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            None => bytes.push(value as u8),
        }
    }
    integers.sort_unstable_by_key(|(value, _)| *value);
    // In bits: the longer the operands, the less is it an accident that they fit the input.
    let length =
        |bytes: &[u8]| 128 - signed(&bytes[..bytes.len().min(8)]).unsigned_abs().leading_zeros();
    let evidence = |old: &[u8], new: &[u8], is_integer: bool| {
        let fits = |read: fn(&[u8]) -> i128| {
            let from = integers.partition_point(|(value, _)| *value < read(old) - slack(read(old)));
            let near = integers[from..].iter().take_while(|(value, _)| is_near(*value, read(old)));
            near.take(4).any(|(_, integer)| (integer.min..=integer.max).contains(&read(new)))
        };
        if is_integer && (fits(unsigned) || fits(signed)) {
            length(old) + length(new)
        } else if old.len() > 1 && bytes.windows(old.len()).any(|run| run == old) {
            2 * length(old)
        } else {
            // Slices are seldom compared, and mostly for a reason.
            16 * u32::from(!is_integer)
        }
    };
    comparisons.sort_unstable();
    comparisons.dedup();
    comparisons.sort_by_cached_key(|&Comparison { operands: [ref a, ref b], len, is_integer }| {
        let (a, b) = (&a[..len], &b[..len]);
        Reverse(evidence(a, b, is_integer).max(evidence(b, a, is_integer)))
    });
    comparisons.truncate(MOST);
    comparisons.shrink_to_fit();
}

/// An operand is often a last index, where the input has the count.
fn is_near(value: i128, operand: i128) -> bool {
    value.abs_diff(operand) <= slack(operand) as u128
}

fn slack(operand: i128) -> i128 {
    (operand.abs() > 255).into()
}

fn substitute(tree: &mut Choice, comparisons: &[Comparison], bits: &mut Bits) -> bool {
    for left in (0..TRIES).rev() {
        let among = (comparisons.len() >> place(5, bits)).max(1);
        let Comparison { operands, len, is_integer } = &comparisons[place(among - 1, bits)];
        let side = place(1, bits);
        let (old, new) = (&operands[side][..*len], &operands[1 - side][..*len]);
        let is_last = left == 0 || bits.below(8) == 0;
        let is_done = match (is_integer, bits.below(8)) {
            (false, _) => replace_run(tree, old, new, is_last, bits),
            (true, 0) => resize(tree, unsigned(old), unsigned(new), bits),
            (true, 1) => {
                let [old, new] = [old, new].map(|bytes| signed(bytes).to_string().into_bytes());
                replace_run(tree, &old, &new, false, bits)
            }
            (true, 2) => {
                let [old, new] =
                    [old, new].map(|bytes| Vec::from_iter(bytes.iter().copied().rev()));
                replace_run(tree, &old, &new, false, bits)
            }
            // The compiler compares a short text as an integer.
            (true, _) => {
                replace_number(tree, old, new, bits)
                    || replace_run(tree, old, new, is_last && bits.below(2) == 0, bits)
                    || (is_last && close_gap(tree, old, new, bits))
            }
        };
        if is_done {
            return true;
        }
    }
    false
}

fn unsigned(bytes: &[u8]) -> i128 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | i128::from(byte))
}

fn signed(bytes: &[u8]) -> i128 {
    let spare = 128 - 8 * bytes.len().max(1);
    unsigned(bytes) << spare >> spare
}

/// What the code under test sees of an integer choice.
fn seen(integer: &Integer) -> i128 {
    match u32::try_from(integer.value) {
        Ok(position) if integer.role == Role::Char => u32::from(chars::at(position)).into(),
        _ => integer.value,
    }
}

fn set(integer: &mut Integer, value: i128) {
    let character = u32::try_from(value).ok().and_then(char::from_u32);
    integer.value = match character {
        Some(character) if integer.role == Role::Char => chars::position(character).into(),
        _ => value,
    };
}

fn replace_number(tree: &mut Choice, old: &[u8], new: &[u8], bits: &mut Bits) -> bool {
    let readings = [unsigned(old), signed(old)];
    let is_old = |node: &Choice| match node {
        Choice::Integer(integer) => readings.iter().any(|&old| is_near(seen(integer), old)),
        Choice::Float(float) => float.value as i128 == readings[1],
        _ => false,
    };
    // The comparison may have been `<`, or another that equal operands do not turn.
    let beside = [0, 0, 1, -1][place(3, bits)];
    match pick(tree, &is_old, bits) {
        Some(Choice::Integer(integer)) => {
            set(integer, beside + if integer.min < 0 { signed(new) } else { unsigned(new) });
        }
        Some(Choice::Float(float)) => float.value = (signed(new) + beside) as f64,
        _ => return false,
    }
    true
}

/// An operand such as `x + 7` or a sum is nowhere in the input, but moves as some number does.
fn close_gap(tree: &mut Choice, old: &[u8], new: &[u8], bits: &mut Bits) -> bool {
    let is_number = |node: &Choice| matches!(node, Choice::Integer(it) if it.role != Role::Pick);
    let Some(Choice::Integer(integer)) = pick(tree, &is_number, bits) else { return false };
    let (value, gap) = (seen(integer), signed(new) - signed(old));
    let moved = match bits.below(4) {
        0 => value ^ unsigned(old) ^ unsigned(new),
        1 => value.saturating_sub(gap),
        _ => value.saturating_add(gap),
    };
    // As the arithmetic of the number's own type would wrap.
    let count = integer.max.checked_sub(integer.min).and_then(|span| span.checked_add(1));
    let wrapped = count.and_then(|count| Some(moved.checked_sub(integer.min)?.rem_euclid(count)));
    set(integer, wrapped.map_or(moved, |offset| integer.min + offset));
    true
}

fn resize(tree: &mut Choice, old: i128, new: i128, bits: &mut Bits) -> bool {
    let room = LARGEST.saturating_sub(tree.size()) as i128;
    let fits = |node: &Choice| is_list(node) && node.children().len() as i128 == old;
    let Some(Choice::List(items, _)) = pick(tree, &fits, bits).filter(|_| new - old <= room) else {
        return false;
    };
    let filler = items.last().filter(|last| last.size() == 1 && bits.below(2) == 0).cloned();
    items.resize(new as usize + place(1, bits), filler.unwrap_or(HOLE));
    true
}

/// Replaces bytes in a text or a list of bytes. If they are not there, `insists` puts `new` anywhere.
fn replace_run(tree: &mut Choice, old: &[u8], new: &[u8], insists: bool, bits: &mut Bits) -> bool {
    let is_run = |node: &Choice| {
        is_list(node)
            && node.children().first().is_none_or(|first| {
                matches!(first, Choice::Integer(it) if it.role == Role::Char || it.max == 255)
            })
    };
    let Some(Choice::List(items, _)) = pick(tree, &is_run, bits) else { return false };
    let role = match items.first() {
        Some(Choice::Integer(first)) => first.role,
        _ => [Role::Char, Role::Number][place(1, bits)],
    };
    let units = |bytes: &[u8]| -> Vec<i128> {
        match role {
            Role::Char => {
                String::from_utf8_lossy(bytes).chars().map(|c| chars::position(c).into()).collect()
            }
            _ => bytes.iter().map(|&byte| byte.into()).collect(),
        }
    };
    let (old, new) = (units(old), units(new));
    let is_at = |&start: &usize| {
        let is_unit = |(item, unit): (&Choice, &i128)| matches!(item, Choice::Integer(it) if it.value == *unit);
        items.get(start..start + old.len()).is_some_and(|run| run.iter().zip(&old).all(is_unit))
    };
    let from = place(items.len(), bits);
    let replaced = match (from..items.len()).chain(0..from).find(is_at) {
        Some(start) => start..start + old.len(),
        None if !insists || items.len() > LARGEST => return false,
        None => [0..items.len(), from..from, from..items.len().min(from + new.len())]
            [place(2, bits)]
        .clone(),
    };
    let max = if role == Role::Char { chars::LAST.into() } else { 255 };
    items.splice(
        replaced,
        new.iter().map(|&value| Choice::Integer(Integer { value, min: 0, max, role })),
    );
    true
}
