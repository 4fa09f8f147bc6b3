//! Passes that remove items, along with whatever in the case refers to them.

use std::ops::Range;

use super::shrinker::{Path, Shrinker};
use super::whole::Whole;
use crate::choices::{Choice, Integer, Role};

/// How many earlier numbers are considered as the count of a run.
const COUNTERS: usize = 4;

/// The most choices that one turn of a hand-written loop is taken to draw.
const MAX_STRIDE: usize = 3;

/// In a list this short, every pair of items is tried.
const SHORT: usize = 12;

/// Every kind of an item is tried if there are fewer than this.
const FEW_KINDS: i128 = 6;

/// Children of one node that can be removed `stride` at a time.
struct Items {
    parent: Path,
    first: usize,
    stride: usize,
    /// An earlier number that says how many items there are.
    counter: Option<Path>,
}

/// Removes runs of items from lists, and from loops that a drawn number counts.
pub(super) fn delete_runs(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(|node| !node.children().is_empty(), &|shrinker, path| {
        for items in removable(&shrinker.best, path) {
            shrinker.by_halves(&|case| items.len(case), &|shrinker, run| {
                if !items.repeats_next(&shrinker.best, &run) {
                    items.try_delete(shrinker, &[run]);
                }
            });
        }
    });
}

/// Removes the same run from several lists, such as rows and their labels, or two equal strings.
pub(super) fn delete_in_step(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(has_spare, &|shrinker, path| {
        let len = |case: &Choice| case.at(path).map_or(0, |list| list.children().len());
        for from_end in [false, true] {
            let Some(list) = shrinker.best.at(path) else { return };
            let mut peers = shrinker.best.paths(&|other| {
                has_spare(other)
                    && (other.resembles(list) || other.children().len() == list.children().len())
            });
            peers.retain(|peer| peer.len() == path.len());
            if peers.len() < 2 || peers[0] != path {
                return;
            }
            shrinker.by_halves(&len, &|shrinker, run| {
                shrinker.attempt(&|case| {
                    for peer in &peers {
                        let items = case.at_mut(peer)?.children_mut()?;
                        let Some(rest) = items.len().checked_sub(run.end) else { continue };
                        items.drain(if from_end { rest..rest + run.len() } else { run.clone() });
                    }
                    Some(())
                });
            });
        }
    });
}

/// Removes what can go only together with another change.
pub(super) fn delete_and_adjust(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(|node| node.children().len() > 1, &|shrinker, path| {
        let Some(node) = shrinker.best.at(path) else { return };
        let len = node.children().len();
        let items = Items { parent: path.to_vec(), first: 0, stride: 1, counter: None };
        match node {
            Choice::List(..) if has_spare(node) => {
                for index in 0..len {
                    if delete_item(shrinker, &items, index, len) {
                        return;
                    }
                }
            }
            Choice::Group(_) if len > MAX_STRIDE && !path.is_empty() => {
                delete_turn(shrinker, &items, len)
            }
            _ => {}
        }
    });
}

/// A loop that draws whether to go on has no counter, and loses a turn at a time.
fn delete_turn(shrinker: &mut Shrinker<'_>, items: &Items, len: usize) {
    for size in 1..=MAX_STRIDE {
        for start in 0..=len - size {
            if shrinker.keeps(&|case| items.delete(case, start..start + size)) {
                return;
            }
        }
    }
}

/// Removes an item while a number elsewhere goes to its limit, or another item changes its kind, to
/// make up for it. Fewer steps from further away are simpler than many from zero.
pub(super) fn delete_and_compensate(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(
        |node| has_spare(node) && (2..=SHORT).contains(&node.children().len()),
        &|shrinker, path| {
            let len = shrinker.best.at(path).map_or(0, |list| list.children().len());
            let mut others = Whole::all(&shrinker.best, &|other| match other.role {
                Role::Number => !other.path.starts_with(path),
                Role::Pick => other.path.starts_with(path) && other.max < FEW_KINDS,
                Role::Char => false,
            });
            others.truncate(2 * COUNTERS);
            for other in &others {
                let values = if other.role == Role::Pick {
                    Vec::from_iter(0..=other.max)
                } else {
                    vec![other.max, other.min]
                };
                for &value in &values {
                    if value == other.value {
                        continue;
                    }
                    let without = |case: &mut Choice, index| {
                        other.set(case, value)?;
                        case.at_mut(path)?.children_mut()?.remove(index);
                        Some(())
                    };
                    if shrinker.keeps(&|case| without(case, 0))
                        || shrinker.keeps(&|case| without(case, len - 1))
                    {
                        return;
                    }
                }
            }
        },
    );
}

pub(super) fn has_spare(node: &Choice) -> bool {
    matches!(node, Choice::List(items, lengths) if items.len() > lengths.min)
}

fn delete_item(shrinker: &mut Shrinker<'_>, items: &Items, index: usize, len: usize) -> bool {
    if items.repeats_next(&shrinker.best, &(index..index + 1)) {
        return false;
    }
    // Numbers that count or index the items, though their bounds do not show it.
    let renumbered = shrinker.keeps(&|case| {
        items.delete(case, index..index + 1)?;
        edit_nodes(case, &|node| {
            if let Choice::Integer(integer @ Integer { role: Role::Number, .. }) = node
                && (index as i128 + 1..=len as i128).contains(&integer.value)
            {
                integer.value -= 1;
            }
        });
        Some(())
    });
    if renumbered {
        return true;
    }
    // Items that fail or pass as a pair, such as brackets, or an action and its undoing.
    for other in index + 1..len {
        let is_partner = len <= SHORT || other == index + 1 || other == len - 1 - index;
        if is_partner && items.try_delete(shrinker, &[other..other + 1, index..index + 1]) {
            return true;
        }
    }
    false
}

/// The ways in which the node at `path` holds removable items.
fn removable(case: &Choice, path: &[usize]) -> Vec<Items> {
    let items = |first, stride, counter| Items { parent: path.to_vec(), first, stride, counter };
    match case.at(path) {
        Some(Choice::List(children, lengths)) if children.len() > lengths.min => {
            vec![items(0, 1, None)]
        }
        Some(Choice::List(children, lengths)) if lengths.min == lengths.max => {
            let counters = numbers_before(case, path);
            let exact = counters.iter().find(|(_, value)| *value == children.len() as i128);
            match exact.or(counters.first()) {
                Some((counter, _)) => vec![items(0, 1, Some(counter.clone()))],
                None => Vec::new(),
            }
        }
        Some(Choice::Group(parts)) if !path.is_empty() => {
            let mut loops = Vec::new();
            let mut consider = |first: usize, counter: Path, turns: i128| {
                if let Some(stride) = stride_of_loop(&parts[first..], turns) {
                    loops.push(items(first, stride, Some(counter)));
                }
            };
            for (index, part) in parts.iter().enumerate().take(COUNTERS) {
                if let Some(turns) = count(part) {
                    consider(index + 1, child(path, index), turns);
                }
            }
            for (counter, turns) in numbers_before(case, path) {
                consider(0, counter, turns);
            }
            loops
        }
        _ => Vec::new(),
    }
}

/// How many choices each turn draws, if `parts` starts with that many `turns` of a loop.
fn stride_of_loop(parts: &[Choice], turns: i128) -> Option<usize> {
    let turns = usize::try_from(turns).ok()?;
    for stride in (1..=MAX_STRIDE).rev() {
        let len = turns.saturating_mul(stride);
        if len <= parts.len() && (stride..len).all(|at| parts[at - stride].resembles(&parts[at])) {
            return Some(stride);
        }
    }
    None
}

fn child(parent: &[usize], index: usize) -> Path {
    let mut path = parent.to_vec();
    path.push(index);
    path
}

/// The value of a number that could be the count of something, and could be lower.
pub(super) fn count(node: &Choice) -> Option<i128> {
    match *node {
        Choice::Integer(Integer { value, min, role: Role::Number, .. }) if value > min.max(0) => {
            Some(value)
        }
        _ => None,
    }
}

/// The counts among the earlier siblings of `path` and of its ancestors, nearest first.
pub(super) fn numbers_before(case: &Choice, path: &[usize]) -> Vec<(Path, i128)> {
    let mut numbers = Vec::new();
    for depth in (0..path.len()).rev() {
        for index in (path[depth].saturating_sub(COUNTERS)..path[depth]).rev() {
            let sibling = child(&path[..depth], index);
            if let Some(value) = case.at(&sibling).and_then(count) {
                numbers.push((sibling, value));
            } else if let Some(Choice::Group(sizes)) = case.at(&sibling) {
                // Such as a pair of rows and columns.
                for (index, size) in sizes.iter().enumerate().take(COUNTERS) {
                    numbers.extend(count(size).map(|value| (child(&sibling, index), value)));
                }
            }
        }
    }
    numbers.truncate(COUNTERS);
    numbers
}

impl Items {
    fn children<'a>(&self, case: &'a Choice) -> &'a [Choice] {
        case.at(&self.parent).and_then(|parent| parent.children().get(self.first..)).unwrap_or(&[])
    }

    fn len(&self, case: &Choice) -> usize {
        let held = self.children(case).len() / self.stride;
        match (&self.counter, case.at(&self.parent)) {
            (Some(counter), Some(Choice::Group(_))) => {
                case.at(counter).and_then(count).map_or(0, |turns| held.min(turns as usize))
            }
            _ => held,
        }
    }

    /// Whether removing the run would give what removing the next run gave.
    fn repeats_next(&self, case: &Choice, run: &Range<usize>) -> bool {
        let children = self.children(case);
        let (start, end) = (run.start * self.stride, run.end * self.stride);
        children.len() > SHORT && children.get(start..end) == children.get(end..2 * end - start)
    }

    /// Removes the runs in turn: first along with what seems to refer to them, and then alone.
    fn try_delete(&self, shrinker: &mut Shrinker<'_>, runs: &[Range<usize>]) -> bool {
        let delete = |case: &mut Choice, with_references: bool| {
            for run in runs {
                let len = self.len(case);
                self.delete(case, run.clone())?;
                if with_references {
                    edit_nodes(case, &|node| forget(node, len, run));
                }
            }
            Some(())
        };
        shrinker.keeps(&|case| delete(case, true)) || shrinker.keeps(&|case| delete(case, false))
    }

    fn delete(&self, case: &mut Choice, run: Range<usize>) -> Option<()> {
        let len = self.len(case);
        match (&self.counter, case.at(&self.parent)?) {
            (Some(counter), _) => {
                let Choice::Integer(counter) = case.at_mut(counter)? else { return None };
                counter.value = counter
                    .value
                    .checked_sub(run.len() as i128)
                    .filter(|&left| left >= counter.min)?;
            }
            (None, Choice::List(_, lengths)) if len.checked_sub(run.len())? < lengths.min => {
                return None;
            }
            (None, _) => {}
        }
        let children = case.at_mut(&self.parent)?.children_mut()?;
        let removed = self.first + run.start * self.stride..self.first + run.end * self.stride;
        children.get(removed.clone())?;
        children.drain(removed);
        Some(())
    }
}

/// Updates a choice that seems to refer to `len` items, after the `run` among them was removed.
fn forget(node: &mut Choice, len: usize, run: &Range<usize>) {
    let renumber = |index: usize| index - (index.min(run.end) - index.min(run.start));
    match node {
        Choice::Permutation(order) if order.len() == len => {
            order.retain(|from| !run.contains(from));
            order.iter_mut().for_each(|from| *from = renumber(*from));
        }
        Choice::Integer(index @ Integer { min: 0, .. })
            if (len as i128 - 1..=len as i128).contains(&index.max) =>
        {
            index.value = renumber(index.value as usize) as i128;
        }
        Choice::List(parallel, lengths) if parallel.len() == len && lengths.min == len => {
            parallel.drain(run.clone());
        }
        _ => {}
    }
}

fn edit_nodes(node: &mut Choice, edit: &dyn Fn(&mut Choice)) {
    edit(node);
    if let Some(children) = node.children_mut() {
        children.iter_mut().for_each(|child| edit_nodes(child, edit));
    }
}
