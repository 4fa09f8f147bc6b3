//! What a user sees who runs real cargo on a project of their own.

#![cfg(unix)]

mod builds;
mod crashes;
mod ide;
mod live;
mod replay;
mod reports;
mod saved;
mod settings;
mod suggest;

/// A function that is wrong from 100 on, in a relation that shrinks to 99.
const BROKEN: &str = "
#[cfg_attr(test, mt_core::metamorphic(input = 0..1000, transform = shift(1), expect = |n| n + 1))]
pub fn capped(n: u32) -> u32 { n.min(99) }
";
const BROKEN_TEST: &str = "capped_metamorphic::shift";

/// A relation that holds.
const SOUND: &str = "
#[cfg_attr(test, mt_core::metamorphic(transform = reverse()))]
pub fn len(xs: &[u8]) -> usize { xs.len() }
";
const SOUND_TEST: &str = "len_metamorphic::reverse";
