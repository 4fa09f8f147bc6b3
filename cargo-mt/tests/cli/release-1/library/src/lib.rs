//! The attribute and the library. Most relations here would fail if their key were ignored.

pub mod forms;
pub mod keys;

#[cfg(test)]
mod checks;
#[cfg(test)]
mod classifiers;
#[cfg(test)]
mod generators;
#[cfg(test)]
mod registry;
#[cfg(test)]
mod relations;
#[cfg(test)]
mod transforms;
