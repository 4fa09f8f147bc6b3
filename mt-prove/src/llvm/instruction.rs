//! What a function is made of, once it is parsed.
//!
//! Its registers may be assigned many times: a `phi` is a move on each edge into its block, and a
//! local variable whose address is never taken is a register too.

use super::types::Size;
use crate::unknown::Unknown;

pub(crate) struct Block {
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    /// The metadata that says where the exit is in the source.
    pub debug: Option<u32>,
    /// Whether it cannot come to a return, as after a failed check.
    pub never_returns: bool,
    pub is_loop_head: bool,
    pub origin: Origin,
    /// The registers that may be read before they are assigned again.
    pub live: Vec<usize>,
}

/// What a block's branch seems to be in the source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    If,
    Match,
    /// The test of a `for`, or a check whose other way is a panic.
    Implicit,
}

pub(crate) struct Instruction {
    pub result: Option<usize>,
    pub operation: Operation,
    pub debug: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub source: Source,
    pub size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Register(usize),
    /// A position among the function's constants.
    Constant(usize),
}

pub(crate) enum Operation {
    Copy(Operand),
    Allocate {
        len: usize,
        align: usize,
    },
    Load {
        address: Operand,
        size: Size,
        align: usize,
    },
    Store {
        address: Operand,
        value: Operand,
        align: usize,
    },
    /// An address, plus each index times its stride.
    Offset {
        address: Operand,
        steps: Vec<(Operand, usize)>,
        is_in_bounds: bool,
        goes_forward: bool,
    },
    Arithmetic(Arithmetic, Flags, [Operand; 2]),
    Compare(Comparison, Flags, [Operand; 2]),
    /// Which of less, equal, greater and unordered make it true.
    CompareFloats([bool; 4], [Operand; 2]),
    Cast(Cast, Flags, Operand, Size),
    Select([Operand; 3]),
    Extract {
        whole: Operand,
        offset: usize,
        size: Size,
    },
    Insert {
        whole: Operand,
        offset: usize,
        part: Operand,
    },
    Call {
        callee: Operand,
        arguments: Vec<Operand>,
        returns: Size,
        unwind: Option<Edge>,
    },
    Unsupported(Unknown),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div { is_signed: bool },
    Rem { is_signed: bool },
    And,
    Or,
    Xor,
    Shl,
    Shr { is_signed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less {
        is_signed: bool,
    },
    AtLeast {
        is_signed: bool,
    },
    /// Whether their unsigned sum overflows, which rustc asks as `a + b < a`.
    Carries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cast {
    Truncate,
    Extend { is_signed: bool },
}

/// What an instruction promises. If that is not so, its result is poison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    pub no_unsigned_wrap: bool,
    pub no_signed_wrap: bool,
    pub is_exact: bool,
    pub is_disjoint: bool,
    pub is_not_negative: bool,
    pub has_same_sign: bool,
    /// No promise: a check for unsigned overflow follows, and shows how the operands are meant.
    pub is_unsigned: bool,
}

pub(crate) enum Exit {
    /// The last edge is for any other value.
    Switch {
        value: Operand,
        numbers: Vec<i128>,
        edges: Vec<Edge>,
    },
    Jump(Edge),
    Return(Option<Operand>),
    /// Goes on unwinding.
    Resume,
    Stop(Unknown),
}

#[derive(Default)]
pub(crate) struct Edge {
    pub target: usize,
    /// All are read before any is written.
    pub moves: Vec<(usize, Operand)>,
    /// States wait their turn by this, so that all that can meet at a block have come when it runs.
    pub rank: usize,
    /// Whether it starts another round of a loop.
    pub is_backward: bool,
}

impl Operation {
    pub(super) fn operands(&self) -> Vec<Operand> {
        match self {
            Self::Allocate { .. } | Self::Unsupported(_) => Vec::new(),
            Self::Copy(only)
            | Self::Load { address: only, .. }
            | Self::Cast(_, _, only, _)
            | Self::Extract { whole: only, .. } => vec![*only],
            Self::Store { address: a, value: b, .. } | Self::Insert { whole: a, part: b, .. } => {
                vec![*a, *b]
            }
            Self::Arithmetic(.., both) | Self::Compare(.., both) | Self::CompareFloats(_, both) => {
                both.into()
            }
            Self::Select(all) => all.into(),
            Self::Offset { address, steps, .. } => {
                steps.iter().map(|step| step.0).chain([*address]).collect()
            }
            Self::Call { callee, arguments, .. } => [&[*callee], &arguments[..]].concat(),
        }
    }
}

impl Block {
    /// Those that are taken without unwinding.
    pub fn edges(&self) -> &[Edge] {
        match &self.exit {
            Exit::Switch { edges, .. } => edges,
            Exit::Jump(edge) => std::slice::from_ref(edge),
            _ => &[],
        }
    }

    pub(super) fn all_edges(&self) -> impl Iterator<Item = &Edge> {
        let unwind = match self.instructions.last().map(|last| &last.operation) {
            Some(Operation::Call { unwind, .. }) => unwind.as_ref(),
            _ => None,
        };
        self.edges().iter().chain(unwind)
    }

    pub(super) fn all_edges_mut(&mut self) -> impl Iterator<Item = &mut Edge> {
        let unwind = match self.instructions.last_mut().map(|last| &mut last.operation) {
            Some(Operation::Call { unwind, .. }) => unwind.as_mut(),
            _ => None,
        };
        let edges = match &mut self.exit {
            Exit::Switch { edges, .. } => &mut edges[..],
            Exit::Jump(edge) => std::slice::from_mut(edge),
            _ => &mut [],
        };
        edges.iter_mut().chain(unwind)
    }

    /// Those that its exit reads, and the moves on its edges.
    pub(super) fn last_operands(&self) -> impl Iterator<Item = Operand> {
        let own = match self.exit {
            Exit::Switch { value, .. } | Exit::Return(Some(value)) => Some(value),
            _ => None,
        };
        self.all_edges().flat_map(|edge| &edge.moves).map(|&(_, operand)| operand).chain(own)
    }
}

impl Operand {
    pub(super) fn register(self) -> Option<usize> {
        if let Source::Register(register) = self.source { Some(register) } else { None }
    }
}
