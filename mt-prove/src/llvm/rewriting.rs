//! Rewrites of a parsed function that make it quicker to run, and its terms easier to read.

use rustc_hash::FxHashMap;

use super::instruction::{Arithmetic, Block, Comparison, Instruction, Operand, Operation};
use super::types::Size;
use crate::unknown::{Result, unsupported};

/// Returns how many variables stay in memory.
pub(super) fn rewrite(blocks: &mut [Block]) -> Result<usize> {
    blocks.iter_mut().for_each(mark_unsigned_checks);
    promote_variables(blocks);
    hoist_variables(blocks)
}

/// Moves the variables of the entry to its start, and counts them. No other block may have one.
fn hoist_variables(blocks: &mut [Block]) -> Result<usize> {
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
