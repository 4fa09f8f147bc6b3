//! Finds the candidate with the rarest trait, such as an edge, a repeat or an empty list.

use std::collections::HashMap;

use super::space::DrawSite;
use crate::choices::{Choice, Role};

/// Only this many items of a collection are looked at.
const ITEMS: usize = 16;

/// A trait that has run this often is no longer rare.
const FAMILIAR: u64 = 2;

/// Traits are counted at no more places than this, since a recursive type has no end of them.
const MAX_COUNTS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Characteristic {
    Least,
    Greatest,
    Zero {
        negative: bool,
    },
    /// A class of magnitudes, with its sign.
    Size(i32, bool),
    NotFinite {
        nan: bool,
    },
    /// Equal to the number before, with whether that is a small one.
    Repeat {
        small: bool,
    },
    Neighbour,
    /// Equal to the collection before.
    Twin,
}

#[derive(Default)]
pub(super) struct Rarity {
    counts: HashMap<(DrawSite, Characteristic), u64>,
}

impl Rarity {
    /// `None` if no candidate has a trait that is still rare, unless the caller `insists`.
    pub fn choose<'a>(
        &mut self,
        records: impl Iterator<Item = &'a Choice>,
        insists: bool,
    ) -> Option<usize> {
        let (mut chosen, mut chosen_traits, mut least) = (0, Vec::new(), u64::MAX);
        for (index, record) in records.enumerate() {
            let traits = traits(record);
            let count = self.count_of_rarest(&traits);
            if count < least {
                (chosen, chosen_traits, least) = (index, traits, count);
            }
        }
        if !insists && least >= FAMILIAR {
            return None;
        }
        if self.counts.len() > MAX_COUNTS {
            self.counts.clear();
        }
        for &key in &chosen_traits {
            *self.counts.entry(key).or_default() += 1;
        }
        Some(chosen)
    }

    fn count_of_rarest(&self, traits: &[(DrawSite, Characteristic)]) -> u64 {
        traits.iter().fold(u64::MAX, |least, key| least.min(*self.counts.get(key).unwrap_or(&0)))
    }
}

fn traits(record: &Choice) -> Vec<(DrawSite, Characteristic)> {
    let mut found = Vec::new();
    let (mut last_number, mut last_list) = (None, None);
    let mut pending = vec![(DrawSite::default(), record)];
    while let Some((site, choice)) = pending.pop() {
        let (value, bounds, gap) = match choice {
            Choice::Integer(integer) if integer.role == Role::Number => {
                let gap = last_number.replace(choice).and_then(|last| match last {
                    Choice::Integer(last) => Some(integer.value.abs_diff(last.value) as f64),
                    _ => None,
                });
                (
                    integer.value as f64,
                    [integer.value == integer.min, integer.value == integer.max],
                    gap,
                )
            }
            Choice::Float(float) => {
                let gap = last_number.replace(choice).and_then(|last| match last {
                    Choice::Float(last) => Some((float.value - last.value).abs() * 100.0),
                    _ => None,
                });
                (
                    float.value,
                    [float.value == float.domain.min, float.value == float.domain.max],
                    gap,
                )
            }
            Choice::List(items, lengths) => {
                // All items of a list share a site.
                for index in (0..items.len().min(ITEMS)).rev() {
                    pending.push((site.item(0), &items[index]));
                }
                if last_list.replace(items) == Some(items) && items.len() > 2 {
                    found.push((site, Characteristic::Twin));
                }
                (items.len() as f64, [items.len() == lengths.min, items.len() == lengths.max], None)
            }
            _ => {
                let parts = choice.children();
                for index in (0..parts.len().min(ITEMS)).rev() {
                    pending.push((site.part(index), &parts[index]));
                }
                continue;
            }
        };
        let kind = match bounds {
            _ if !value.is_finite() => Characteristic::NotFinite { nan: value.is_nan() },
            _ if value == 0.0 => Characteristic::Zero { negative: value.is_sign_negative() },
            [true, _] => Characteristic::Least,
            [_, true] => Characteristic::Greatest,
            _ => Characteristic::Size((value.abs().log2().abs() + 1.0).log2() as i32, value < 0.0),
        };
        found.push((site, kind));
        match gap {
            Some(0.0) => found.push((site, Characteristic::Repeat { small: value.abs() <= 100.0 })),
            Some(..=1.0) => found.push((site, Characteristic::Neighbour)),
            _ => {}
        }
    }
    found
}
