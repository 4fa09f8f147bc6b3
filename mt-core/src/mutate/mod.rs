//! Random edits of a tree of choices, for a guided search.
//!
//! No edit can leave a generator's domain, since playback moves each choice back into its bounds.
//! An empty group is a *hole*, which playback fills with a fresh draw.

#[cfg(mt_fuzz)]
mod substitution;

#[cfg(mt_fuzz)]
pub(crate) use substitution::{Comparison, Comparisons};

use crate::choices::{Bits, Choice, Float, Integer, Lengths, Role, chars};

pub(crate) const HOLE: Choice = Choice::Group(Vec::new());

/// No edit grows a tree that has so many choices.
const LARGEST: usize = 4096;

/// Makes one edit, which may take a part from `donor`.
pub(crate) fn mutate(tree: &mut Choice, donor: &Choice, bits: &mut Bits) {
    // Large cases are slow, so a tree grows large only by steps that each were worth keeping.
    let size = tree.size();
    let room = LARGEST.saturating_sub(size).min(16 + size);
    // A long list has many items, which would otherwise get all the edits.
    let wants_list = bits.below(2) == 0 && count(tree, &is_list) > 0;
    let is_wanted = |node: &Choice| match node {
        Choice::List(..) => true,
        Choice::Group(parts) => !wants_list && !parts.is_empty(),
        _ => !wants_list,
    };
    let kind = bits.below(8);
    // Equal parts of one input hardly ever arise by chance.
    let own = (kind == 0).then(|| tree.clone());
    let Some(node) = pick(tree, &is_wanted, bits) else { return };
    match (kind, node) {
        (0 | 1, node) | (2, node @ Choice::List(..)) => {
            let donor = own.as_ref().unwrap_or(donor);
            let kin = |other: &Choice| {
                std::mem::discriminant(other) == std::mem::discriminant(node)
                    && other.resembles(node)
            };
            let chosen = bits.below(count(donor, &kin)) as usize;
            match (donor.nodes().filter(|other| kin(other)).nth(chosen), node) {
                (Some(Choice::List(theirs, _)), Choice::List(items, _)) if bits.below(4) > 0 => {
                    let part = run(theirs.len(), bits);
                    let end = if bits.below(2) == 0 { part.end } else { theirs.len() };
                    let at = gap(items.len(), bits);
                    let each = theirs.first().map_or(1, Choice::size);
                    insert(
                        items,
                        at,
                        theirs[part.start..end.min(part.start + room / each)].to_vec(),
                    );
                }
                (other, node) => {
                    *node = other.filter(|it| it.size() <= room).map_or(HOLE, Choice::clone)
                }
            }
        }
        (3.., Choice::Integer(integer)) => nudge_integer(integer, bits),
        (3.., Choice::Float(float)) => nudge_float(float, bits),
        (3.., Choice::List(items, lengths)) => reshape(items, *lengths, room, bits),
        (3.., Choice::Permutation(order)) if !order.is_empty() => {
            let last = order.len() - 1;
            order.swap(place(last, bits), place(last, bits));
        }
        (_, node) => *node = HOLE,
    }
}

/// A step of any magnitude, since a climb needs long ones first and short ones last.
fn nudge_integer(integer: &mut Integer, bits: &mut Bits) {
    let span = integer.max.abs_diff(integer.min);
    let power = 1_i128 << bits.below(u64::from((span | 1).ilog2().min(126)) + 1);
    let step = match bits.below(4) {
        _ if integer.role == Role::Pick => {
            return integer.value = bits.below((span as u64).saturating_add(1)).into();
        }
        // Most characters that code looks for are ASCII.
        0 | 1 if integer.role == Role::Char => return integer.value = bits.below(128).into(),
        0 => return integer.value ^= power,
        1 => 1 + i128::from(bits.below(4)),
        _ => power | (i128::from(bits.word()) & (power - 1)),
    };
    integer.value = integer.value.saturating_add(if bits.below(2) == 0 { step } else { -step });
}

fn nudge_float(Float { value, domain }: &mut Float, bits: &mut Bits) {
    let span = domain.max - domain.min;
    let scale = if span < 1e30 && bits.below(4) > 0 { span } else { 2.0 * value.abs() };
    let share = bits.word() as i64 as f64 / 2f64.powi(63 + bits.below(40) as i32);
    *value = if bits.below(16) == 0 { value.round() } else { *value + scale * share };
}

/// Grows, cuts, repeats or reorders a list. It may gain up to `room` choices.
fn reshape(items: &mut Vec<Choice>, lengths: Lengths, room: usize, bits: &mut Bits) {
    let (part, at) = (run(items.len(), bits), gap(items.len(), bits));
    match bits.below(6) {
        0 => drop(items.drain(part)),
        1 if !part.is_empty() => items[part.start.min(at)..part.end.max(at)].rotate_left(1),
        2 | 3 if !part.is_empty() => {
            let size: usize = items[part.clone()].iter().map(Choice::size).sum();
            let most = if bits.below(4) == 0 { 2 << bits.below(8) } else { 1 };
            let mut copies = Vec::new();
            for _ in 0..(1 + bits.below(most)).min((room / size) as u64) {
                copies.extend_from_slice(&items[part.clone()]);
            }
            insert(items, if most > 1 { part.end } else { at }, copies);
        }
        _ => {
            let mut new = vec![HOLE; room.min(1 + place(place(7, bits), bits))];
            // A text most often goes on with another word.
            if let (Some(&Choice::Integer(like @ Integer { role: Role::Char, .. })), 0) =
                (items.first(), bits.below(2))
            {
                new.insert(
                    0,
                    Choice::Integer(Integer { value: chars::position(' ').into(), ..like }),
                );
            }
            insert(items, at, new);
        }
    }
    // Playback would cut a list that is too long at its end, which would undo an append.
    while items.len() > lengths.max {
        items.remove(place(items.len() - 1, bits));
    }
}

fn insert(items: &mut Vec<Choice>, at: usize, mut new: Vec<Choice>) {
    let added = new.len();
    items.append(&mut new);
    items[at..].rotate_right(added);
}

/// Where to insert. Code reads from the start, so that an item at the end undoes the least.
fn gap(len: usize, bits: &mut Bits) -> usize {
    if bits.below(2) == 0 { len } else { place(len, bits) }
}

/// A position from 0 to `last`.
fn place(last: usize, bits: &mut Bits) -> usize {
    bits.below(last as u64 + 1) as usize
}

/// Some neighbouring positions below `len`, most often few. It is empty only if `len` is 0.
fn run(len: usize, bits: &mut Bits) -> std::ops::Range<usize> {
    let start = bits.below(len as u64) as usize;
    let longest = if bits.below(4) == 0 { len as u64 } else { 2 };
    start..len.min(start + 1 + bits.below(longest) as usize)
}

fn is_list(node: &Choice) -> bool {
    matches!(node, Choice::List(..))
}

/// How many of the tree's descendants are wanted.
fn count(tree: &Choice, is_wanted: &dyn Fn(&Choice) -> bool) -> u64 {
    let mut total = 0;
    for child in tree.children() {
        total += u64::from(is_wanted(child)) + count(child, is_wanted);
    }
    total
}

/// One of them.
fn pick<'a>(
    tree: &'a mut Choice,
    is_wanted: &dyn Fn(&Choice) -> bool,
    bits: &mut Bits,
) -> Option<&'a mut Choice> {
    fn find<'a>(
        tree: &'a mut Choice,
        is_wanted: &dyn Fn(&Choice) -> bool,
        before: &mut u64,
    ) -> Option<&'a mut Choice> {
        for child in tree.children_mut()? {
            if is_wanted(child) {
                let Some(fewer) = before.checked_sub(1) else { return Some(child) };
                *before = fewer;
            }
            if let Some(found) = find(child, is_wanted, before) {
                return Some(found);
            }
        }
        None
    }
    let mut before = bits.below(count(tree, is_wanted));
    find(tree, is_wanted, &mut before)
}
