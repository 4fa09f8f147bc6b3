//! Small decision and arithmetic functions, for `cargo mt prove -p mt-examples --test proving`.
//!
//! They are ordinary relations, which `cargo test` samples. A faulty function is marked
//! `should_fail` only where sampling is sure to find its fault.

mod arithmetic;
mod business;
mod ordering;
mod ordinary;
mod undecided;
