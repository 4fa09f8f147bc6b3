//! Works out what the machine needs to know of a function's blocks before it runs them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::instruction::{
    Arithmetic, Block, Comparison, Exit, Instruction, Operand, Operation, Origin,
};
use super::types::Size;
use crate::unknown::{Result, unsupported};

pub(super) fn analyse(blocks: &mut [Block]) {
    blocks.iter_mut().for_each(mark_unsigned_checks);
    promote_variables(blocks);
    let order = post_order(blocks);
    rank_edges(blocks, &order);
    while update_backwards(blocks, &order) {}
    order.into_iter().for_each(|index| blocks[index].origin = origin(blocks, index));
}

fn origin(blocks: &[Block], index: usize) -> Origin {
    let block = &blocks[index];
    let ways = block.edges().iter().filter(|edge| !blocks[edge.target].is_doomed);
    let (Exit::Switch { value, .. }, 2..) = (&block.exit, ways.count()) else {
        return Origin::Implicit;
    };
    // The tag of an enum with two variants is cut down to one bit. A `bool` has a byte at most.
    let is_of_tag = block.instructions.last().is_some_and(
        |last| matches!(last.operation, Operation::Cast(_, _, tag, _) if tag.size.bits > 8),
    );
    let leads_here = |head: &Block| {
        head.is_loop_head && matches!(&head.exit, Exit::Jump(edge) if edge.target == index)
    };
    match value.size.bits {
        1 if !is_of_tag => Origin::If,
        1 if block.is_loop_head || blocks.iter().any(leads_here) => Origin::Implicit,
        _ => Origin::Match,
    }
}

/// Moves the variables of the entry to its start, and counts them. No other block may have one.
pub(super) fn hoist_variables(blocks: &mut [Block]) -> Result<usize> {
    let is_variable = |it: &Instruction| matches!(it.operation, Operation::Allocate { .. });
    match blocks {
        [entry, rest @ ..] if !rest.iter().flat_map(|it| &it.instructions).any(is_variable) => {
            entry.instructions.sort_by_key(|it| !is_variable(it));
            Ok(entry.instructions.partition_point(is_variable))
        }
        _ => unsupported("a stack frame whose size varies"),
    }
}

/// rustc checks `a + b` with `a + b < a`, and `a - b` with `a < b`.
fn mark_unsigned_checks(block: &mut Block) {
    for index in 1..block.instructions.len() {
        let [first, second] = &mut block.instructions[index - 1..=index] else { continue };
        if let Operation::Arithmetic(kind, flags, operands) = &mut first.operation
            && let Operation::Compare(
                comparison @ Comparison::Less { is_signed: false },
                own,
                compared,
            ) = &mut second.operation
            && (*flags, *own) == Default::default()
        {
            let is_of_sum = first.result.is_some() && compared[0].register() == first.result;
            if *kind == Arithmetic::Add && is_of_sum && compared[1] == operands[0] {
                (*comparison, *compared, flags.is_unsigned) =
                    (Comparison::Carries, *operands, true);
            } else if *kind == Arithmetic::Sub && compared == operands {
                flags.is_unsigned = true;
            }
        }
    }
}

/// Turns a variable into a register if it is only loaded and stored, whole and as one type.
fn promote_variables(blocks: &mut [Block]) {
    let Some(entry) = blocks.first() else { return };
    let allocated = entry.instructions.iter().filter_map(|it| match it.operation {
        Operation::Allocate { len, align } => Some((it.result?, (len, align, None))),
        _ => None,
    });
    let mut variables: FxHashMap<usize, (usize, usize, Option<Size>)> = allocated.collect();
    for block in &*blocks {
        let mut escaping: Vec<Operand> = block.last_operands().collect();
        for instruction in &block.instructions {
            let (address, size, align) = match instruction.operation {
                Operation::Load { address, size, align } => (address, size, align),
                Operation::Store { address, value, align } => {
                    escaping.push(value);
                    (address, value.size, align)
                }
                ref other => {
                    escaping.extend(other.operands());
                    continue;
                }
            };
            if let Some((len, own, seen)) = address.register().and_then(|it| variables.get_mut(&it))
                && (size.bytes() != *len || align > *own || *seen.get_or_insert(size) != size)
            {
                escaping.push(address);
            }
        }
        for register in escaping.into_iter().filter_map(Operand::register) {
            variables.remove(&register);
        }
    }

    let promoted = |address: Operand| address.register().filter(|it| variables.contains_key(it));
    for block in blocks {
        block.instructions.retain(|it| !it.result.is_some_and(|it| variables.contains_key(&it)));
        for instruction in &mut block.instructions {
            match instruction.operation {
                Operation::Load { address, size, .. } if promoted(address).is_some() => {
                    instruction.operation = Operation::Copy(Operand { size, ..address });
                }
                Operation::Store { address, value, .. } if promoted(address).is_some() => {
                    (instruction.result, instruction.operation) =
                        (promoted(address), Operation::Copy(value));
                }
                _ => {}
            }
        }
    }
}

/// The blocks that can be reached, each after those that it leads to, unless by a backward edge.
fn post_order(blocks: &[Block]) -> Vec<usize> {
    fn visit(blocks: &[Block], block: usize, seen: &mut [bool], order: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[block], true) {
            blocks[block].all_edges().for_each(|edge| visit(blocks, edge.target, seen, order));
            order.push(block);
        }
    }
    let mut order = Vec::new();
    visit(blocks, 0, &mut vec![false; blocks.len()], &mut order);
    order
}

/// A loop's blocks rank together. Its backward edges come after them, and before all that follows it.
fn rank_edges(blocks: &mut [Block], post_order: &[usize]) {
    let (mut places, mut sources) = (vec![0; blocks.len()], vec![Vec::new(); blocks.len()]);
    for (place, &block) in post_order.iter().rev().enumerate() {
        places[block] = place;
        blocks[block].all_edges().for_each(|edge| sources[edge.target].push(block));
    }
    // For each block, the places of the heads of the loops around it, the outermost first.
    let mut heads = vec![Vec::new(); blocks.len()];
    for &head in post_order.iter().rev() {
        let (place, mut pending) = (places[head], sources[head].clone());
        while let Some(block) = pending.pop() {
            if places[block] >= place && heads[block].last() != Some(&place) {
                heads[block].push(place);
                pending.extend(sources[block].iter().filter(|_| block != head));
            }
        }
    }
    let key = |block: usize, is_backward| {
        [&heads[block][..], &[if is_backward { usize::MAX } else { places[block] }, places[block]]]
            .concat()
    };
    let keys = post_order.iter().flat_map(|&block| [key(block, false), key(block, true)]);
    let ranks: BTreeMap<_, _> = BTreeSet::from_iter(keys).into_iter().zip(0..).collect();
    for &block in post_order {
        blocks[block].is_loop_head = heads[block].last() == Some(&places[block]);
        for edge in blocks[block].all_edges_mut() {
            edge.is_backward = places[edge.target] <= places[block];
            edge.rank = ranks[&key(edge.target, edge.is_backward)];
        }
    }
}

/// One pass over what flows against the edges. Returns whether it changed anything.
fn update_backwards(blocks: &mut [Block], post_order: &[usize]) -> bool {
    let mut has_changed = false;
    for &index in post_order {
        let (block, mut live) = (&blocks[index], BTreeSet::new());
        for edge in block.all_edges() {
            let is_moved = |register: &usize| edge.moves.iter().any(|it| it.0 == *register);
            live.extend(blocks[edge.target].live.iter().copied().filter(|it| !is_moved(it)));
        }
        live.extend(block.last_operands().filter_map(Operand::register));
        for instruction in block.instructions.iter().rev() {
            instruction.result.map(|result| live.remove(&result));
            live.extend(instruction.operation.operands().into_iter().filter_map(Operand::register));
        }
        let returns = matches!(block.exit, Exit::Return(_));
        let is_doomed = !returns && block.edges().iter().all(|edge| blocks[edge.target].is_doomed);
        has_changed |= (live.len(), is_doomed) != (block.live.len(), block.is_doomed);
        (blocks[index].live, blocks[index].is_doomed) = (live.into_iter().collect(), is_doomed);
    }
    has_changed
}
