//! Finds one operand of a comparison among the choices, and puts the other in its place.

use super::{HOLE, LARGEST, is_list, pick, place};
use crate::choices::{Bits, Choice, Integer, Role, chars};

/// So many comparisons are tried for one that has an operand in the input as it is.
const TRIES: usize = 6;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Comparison {
    /// They have one length. An integer has its least byte first.
    pub operands: [Vec<u8>; 2],
    pub is_integer: bool,
}

/// `comparisons` are those that the tree's case made, and there is at least one.
pub(crate) fn substitute(tree: &mut Choice, comparisons: &[Comparison], bits: &mut Bits) {
    for left in (0..TRIES).rev() {
        let Comparison { operands, is_integer } = &comparisons[place(comparisons.len() - 1, bits)];
        let side = place(1, bits);
        let (old, new) = (&operands[side][..], &operands[1 - side][..]);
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
            return;
        }
    }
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
        Choice::Integer(integer) => readings.contains(&seen(integer)),
        Choice::Float(float) => float.value as i128 == readings[1],
        _ => false,
    };
    // The comparison may have been `<`, or another that equal operands do not turn.
    let beside = [0, 0, 0, 0, 1, -1][place(5, bits)];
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
