//! What is known on a path, in a form that answers most questions without a solver.
//!
//! Merged states make pointers, lengths and tags into choices among a few numbers. Which of those
//! go together is a matter of propositional logic, and a binary decision diagram settles that at
//! once. It may take what is impossible for possible, but never the reverse.

mod abstraction;
mod diagrams;
mod known;

pub(crate) use abstraction::Abstraction;
pub(crate) use known::Known;
