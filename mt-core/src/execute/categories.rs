//! Which choices of the user's categories the cases reached.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::choices::Frame;
use crate::debug_text::one_line;
use crate::sorting::sort_by;

/// A category with more choices than this has the rest counted together.
const MAX_CHOICES: usize = 100;

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a category's choice must be `Eq + Hash`, and `{Self}` is not",
    note = "return a class of values, such as `x < 0.0` or `x as i32 / 10`"
)]
pub trait Class: Hash {}

#[diagnostic::do_not_recommend]
impl<T: Eq + Hash> Class for T {}

/// A category, and how many cases had each of its choices.
#[derive(Clone, Debug)]
pub(crate) struct Reached {
    pub category: &'static str,
    pub choices: Vec<(String, u64)>,
}

pub(crate) struct CategoryCounts {
    /// The current case's choice in each category, as a hash.
    pub choices: Vec<u64>,
    categories: Vec<Category>,
    /// The text and the count of each frame, if the sources come from `frames`.
    frames: Vec<(String, u64)>,
}

struct Category {
    name: &'static str,
    /// The text and the count of each choice.
    choices: HashMap<u64, (String, u64)>,
    others: u64,
}

impl CategoryCounts {
    pub fn new(names: &[&'static str]) -> Self {
        let categories =
            names.iter().map(|&name| Category { name, choices: HashMap::new(), others: 0 });
        Self { choices: vec![0; names.len()], categories: categories.collect(), frames: Vec::new() }
    }

    /// `text` is `None` for a candidate, which may never run.
    pub fn set(&mut self, category: usize, choice: &impl Hash, text: Option<&dyn Debug>) {
        self.choices[category] = BuildHasherDefault::<DefaultHasher>::new().hash_one(choice);
        let choices = &mut self.categories[category].choices;
        if let Some(text) = text.filter(|_| choices.len() < MAX_CHOICES) {
            choices.entry(self.choices[category]).or_insert_with(|| (one_line(text), 0));
        }
    }

    /// Whether there is anything to count.
    pub fn is_empty(&self) -> bool {
        self.categories.is_empty() && self.frames.is_empty()
    }

    /// Hears of the current case, and counts it if it `applied`.
    pub(super) fn count(&mut self, frame: Option<Frame>, applied: bool) {
        if let Some(Frame { names, index }) = frame {
            if self.frames.is_empty() {
                self.frames.extend(names.iter().map(|name| (name.clone(), 0)));
            }
            if let Some((_, count)) = self.frames.get_mut(index).filter(|it| it.0 == names[index]) {
                *count += u64::from(applied);
            }
        }
        for (category, choice) in self.categories.iter_mut().zip(&self.choices).filter(|_| applied)
        {
            *category.choices.get_mut(choice).map_or(&mut category.others, |(_, count)| count) += 1;
        }
    }

    /// The commonest choices first.
    pub fn reached(&self) -> Vec<Reached> {
        let reached = self.categories.iter().map(|category| {
            let mut choices: Vec<_> =
                category.choices.values().filter(|(_, count)| *count > 0).cloned().collect();
            sort_by(&mut choices, &|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
            choices.extend((category.others > 0).then(|| ("(others)".to_owned(), category.others)));
            Reached { category: category.name, choices }
        });
        reached.collect()
    }

    pub fn frames(&self) -> &[(String, u64)] {
        &self.frames
    }
}
