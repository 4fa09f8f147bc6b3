//! The functions that GenMorph was evaluated on, written anew in Rust from what each is to do.

pub mod abbreviate;
pub mod acos;
pub mod capitalize;
pub mod center;
pub mod difference;
pub mod gcd;
pub mod index_of;
pub mod is_prime;
pub mod is_sorted;
pub mod join;
pub mod log10;
pub mod mean_of;
pub mod min;
pub mod next_prime;
pub mod pad_start;
pub mod pow;
pub mod repeat;
pub mod sin;
pub mod sinh;
pub mod sort;
pub mod stirling;
pub mod tan;
pub mod truncate;
