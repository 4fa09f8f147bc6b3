//! Four small text tools, each with its relations and the categories of its inputs.
//!
//! They are the subjects for adaptive selection and for `cargo mt`. `faults.txt` lists single-line
//! faults to plant in them. The other examples are in `tests/`.

pub mod grep;
pub mod replacer;
pub mod scheduler;
pub mod tokenizer;
