//! Holds the machine against native runs of the same compiled functions.

mod comparison;
mod differential;
mod programs;
mod reading;
mod scratch;
