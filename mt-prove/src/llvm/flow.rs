//! Works out what the machine needs to know of a function's blocks before it runs them.

use std::collections::{BTreeMap, BTreeSet};

use super::instruction::{Block, Exit, Operand, Operation, Origin};

pub(super) fn analyse(blocks: &mut [Block]) {
    let order = post_order(blocks);
    rank_edges(blocks, &order);
    while update_backwards(blocks, &order) {}
    order.into_iter().for_each(|index| blocks[index].origin = origin(blocks, index));
}

fn origin(blocks: &[Block], index: usize) -> Origin {
    let block = &blocks[index];
    let ways = block.edges().iter().filter(|edge| !blocks[edge.target].never_returns);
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
        let never_returns =
            !returns && block.edges().iter().all(|edge| blocks[edge.target].never_returns);
        has_changed |= (live.len(), never_returns) != (block.live.len(), block.never_returns);
        (blocks[index].live, blocks[index].never_returns) =
            (live.into_iter().collect(), never_returns);
    }
    has_changed
}
