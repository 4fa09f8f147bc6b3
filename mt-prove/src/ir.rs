//! The small language that the machine runs: Rust with its names resolved and its sugar removed.
//!
//! No supported type can change behind a shared reference, so `&x` is simply the value of `x`. Only
//! `&mut` is a reference here.

use std::rc::Rc;

use num_bigint::BigInt;

use crate::source::FunctionId;
use crate::terms::Op;
use crate::types::{Inference, Ty};
use crate::unknown::At;

/// A function, for one choice of its generic parameters.
pub(crate) struct Body {
    /// `None` for the code of an attribute, and for a default generator.
    pub function: Option<FunctionId>,
    /// The arguments arrive in the first of them.
    pub slots: usize,
    pub expr: Expr,
    /// Fills in the types within `expr`.
    pub types: Inference,
}

/// A variable or a temporary.
pub(crate) type Slot = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label(pub usize);

#[derive(Clone)]
pub(crate) enum Expr {
    Integer(BigInt, Ty),
    Truth(bool),
    Text(String),
    /// Also a struct.
    Tuple(Vec<Expr>),
    Variant(usize, Vec<Expr>),
    Sequence(Vec<Expr>),

    Local(Slot),
    Field(Box<Expr>, usize),
    Index(Box<Expr>, Box<Expr>, At),
    /// `sequence[start..end]`.
    Window {
        sequence: Box<Expr>,
        start: Box<Expr>,
        end: Option<Box<Expr>>,
        at: At,
    },
    Deref(Box<Expr>),
    Borrow(Box<Expr>),
    Assign {
        place: Box<Expr>,
        value: Box<Expr>,
    },

    /// The type is that of the left operand.
    Arithmetic(Op, Box<[Expr; 2]>, Ty, At),
    Compare(Comparison, Box<[Expr; 2]>),
    Not(Box<Expr>, Ty),
    Cast(Box<Expr>, Ty),

    /// Its value is that of the last.
    Block(Vec<Expr>),
    /// Whether the value matches. It sets the pattern's variables too.
    Matches(Box<Expr>, Pattern),
    /// The condition and the two branches.
    If(Box<[Expr; 3]>, Option<Branch>),
    Labeled(Label, Box<Expr>),
    Exit(Label, Box<Expr>),
    /// Runs until an exit. With a count, also until the slot, which counts the rounds, reaches it.
    Loop {
        count: Option<(Slot, Box<Expr>)>,
        body: Box<Expr>,
        at: At,
    },
    Panic {
        /// Whether it is an assertion, a `panic!` or an `expect`.
        is_deliberate: bool,
        at: At,
    },
    /// What follows the last arm of a `match`.
    Unreachable,

    Call {
        function: FunctionId,
        generics: Vec<Ty>,
        arguments: Vec<Expr>,
        at: At,
    },
    /// The arguments arrive in these slots of a copy of the frame.
    Closure(Rc<(Vec<Slot>, Expr)>),
    Apply(Box<Expr>, Vec<Expr>),
    /// The type is that of the result.
    Intrinsic(Intrinsic, Vec<Expr>, Ty),

    /// Decides what a panic within it means.
    Step(Step, Box<Expr>),
    /// The transforms, and the call on the source, which is made even if they overflow.
    DeriveThenCall(Box<[Expr; 2]>),
    Note(Role, Ty, Box<Expr>),
    /// Keeps the choices within it together, as `Rng::draw` does.
    Group(Box<Expr>),
    /// Draws a length between the two bounds, and that many items. An array has no bounds of ours.
    List {
        lengths: Box<[Expr; 2]>,
        item: Box<Expr>,
        is_array: bool,
    },
    /// What `Generate::generate` does for the type.
    Generate(Ty, At),
}

#[derive(Clone)]
pub(crate) enum Pattern {
    Anything,
    Bind(Slot, Box<Pattern>),
    /// The value stands in this relation to a constant.
    Compare(Comparison, Box<Expr>),
    All(Vec<Pattern>),
    Any(Vec<Pattern>),
    /// Of a struct or tuple, or of that variant of an enum.
    Fields(Option<usize>, Vec<(usize, Pattern)>),
    Items {
        before: Vec<Pattern>,
        rest: Option<Box<Pattern>>,
        after: Vec<Pattern>,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A decision that a report shows.
#[derive(Clone)]
pub(crate) enum Branch {
    Condition(At),
    Arm(At),
}

/// What the model cannot say in Rust. See its declarations for their meaning.
#[derive(Clone, Copy)]
pub(crate) enum Intrinsic {
    Least,
    Greatest,
    Bits,
    Trusted,
    Length,
    Same,
    Pushed,
    Truncated,
    Repeated,
    Assume,
    Chosen,
    Permuted,
    Transposed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The key whose code runs, where a panic is a mistake in the test.
    Key(&'static str),
    /// With the function under test, which a transform may call.
    Transform(FunctionId),
    /// The body of the function under test, while a transform runs.
    FunctionInTransform,
    /// The call at this position in the case.
    Function(usize),
    Relation,
}

#[derive(Clone)]
pub(crate) enum Role {
    /// With the names of its arguments.
    Source(Vec<String>),
    Given(String),
    /// Says whether it checks something even when it equals the source.
    FollowUp {
        always_counts: bool,
    },
}

impl Expr {
    pub fn unit() -> Self {
        Self::Tuple(Vec::new())
    }

    pub fn branch(condition: Self, yes: Self, no: Self) -> Self {
        Self::If([condition, yes, no].into(), None)
    }

    pub fn compare(comparison: Comparison, left: Self, right: Self) -> Self {
        Self::Compare(comparison, [left, right].into())
    }

    pub fn and(self, other: Self) -> Self {
        Self::branch(self, other, Self::Truth(false))
    }

    pub fn field(self, index: usize) -> Self {
        Self::Field(self.into(), index)
    }

    pub fn matches(self, pattern: Pattern) -> Self {
        Self::Matches(self.into(), pattern)
    }

    pub fn store(self, slot: Slot) -> Self {
        self.matches(Pattern::bind(slot))
    }

    pub fn in_step(self, step: Step) -> Self {
        Self::Step(step, self.into())
    }

    pub fn grouped(self) -> Self {
        Self::Group(self.into())
    }

    /// The variable or `&mut` that this is a part of, if it is a place.
    pub fn root(&self) -> Option<&Self> {
        match self {
            Self::Local(_) | Self::Deref(_) => Some(self),
            Self::Field(whole, _)
            | Self::Index(whole, ..)
            | Self::Window { sequence: whole, .. } => whole.root(),
            _ => None,
        }
    }
}

impl Pattern {
    pub fn bind(slot: Slot) -> Self {
        Self::Bind(slot, Self::Anything.into())
    }

    /// A variant with one field, such as `Some`.
    pub fn wrapping(variant: usize, inner: Self) -> Self {
        Self::Fields(Some(variant), vec![(0, inner)])
    }
}

impl Intrinsic {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "least" => Self::Least,
            "greatest" => Self::Greatest,
            "bits" => Self::Bits,
            "trusted" => Self::Trusted,
            "length" => Self::Length,
            "same" => Self::Same,
            "pushed" => Self::Pushed,
            "truncated" => Self::Truncated,
            "repeated" => Self::Repeated,
            "assume" => Self::Assume,
            "chosen" => Self::Chosen,
            "permuted" => Self::Permuted,
            "transposed" => Self::Transposed,
            _ => return None,
        })
    }
}
