//! The derive macros.

mod approx;
mod fields;
mod generate;
mod shape;

pub use approx::approx;
pub use generate::generate;
