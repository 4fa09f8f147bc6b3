//! A compiler's dependence analysis: the same program has the same parallelism.
//!
//! The analysis puts each statement in the earliest stage that its dependences allow. Working that
//! out by hand is as hard as the analysis. Yet two neighbours that do not depend on each other can
//! change places, and every stage must keep its statements.

use mt_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Generate)]
enum Variable {
    A,
    B,
    C,
    D,
    E,
}

/// `to = f(from)`.
#[derive(Clone, Copy, Debug, PartialEq, Generate)]
struct Assign {
    to: Variable,
    from: Variable,
}

/// Neither writes what the other reads or writes.
fn independent(a: &Assign, b: &Assign) -> bool {
    a.to != b.to && a.to != b.from && b.to != a.from
}

#[metamorphic(transform = swap_commuting(independent), relation = same_elements())]
fn stages(program: &[Assign]) -> Vec<(u32, Assign)> {
    schedule(program, u32::max)
}

/// Remembers the stage of a variable's last reader in the text, which need not be the last to run.
#[metamorphic(transform = swap_commuting(independent), relation = same_elements(),
    cases = 5000, should_fail)]
fn faulty_stages(program: &[Assign]) -> Vec<(u32, Assign)> {
    schedule(program, |_, newest| newest)
}

fn schedule(program: &[Assign], last_read: fn(u32, u32) -> u32) -> Vec<(u32, Assign)> {
    let (mut read, mut written) = ([0; 5], [0; 5]);
    let place = |&statement: &Assign| {
        let (to, from) = (statement.to as usize, statement.from as usize);
        let stage = 1 + written[from].max(written[to]).max(read[to]);
        read[from] = last_read(read[from], stage);
        written[to] = stage;
        (stage, statement)
    };
    program.iter().map(place).collect()
}
