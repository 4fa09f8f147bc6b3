//! The three answers, each with its evidence.

use std::path::PathBuf;

/// What the prover says of a relation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// No case of the domain fails.
    Proved(Proof),
    /// This one does.
    Refuted(Box<Counterexample>),
    /// With the construct and its line, or the limit, that was in the way.
    Unknown(String),
}

/// What a proof covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The length up to which collections are covered, if the domain has longer ones.
    pub length: Option<usize>,
    /// The depth up to which recursive values are covered, if the domain has any.
    pub depth: Option<usize>,
    /// Whether cases may be left out because their transform overflows.
    pub skips_overflow: bool,
    /// The choices of a case that is neither skipped nor trivial, which shows that there is one.
    pub witness: String,
}

/// A small case that fails, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The choices that make a test draw it, in their text form.
    pub choices: String,
    /// The function's panic and its line. Without one, the relation is violated.
    pub panic: Option<String>,
    /// The failure-causing condition, if one was found that is short enough to read.
    pub condition: Option<Condition>,
    /// The branches that each call takes, the source's first.
    pub calls: Vec<Vec<Decision>>,
}

/// Every case of the domain that meets it fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// An expression over the names of the parameters. Its arithmetic does not overflow.
    pub text: String,
    /// The follow-ups that it is about, where the transform has several orders to choose from.
    pub follow_up: Option<String>,
    /// Whether no other case fails.
    pub is_exact: bool,
}

/// The way that a call went at a branch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The file of the branch.
    pub file: PathBuf,
    /// The line of the condition, or of the arm of a `match` that was taken.
    pub line: usize,
    /// The value of the condition. `None` is for an arm.
    pub condition: Option<bool>,
}
