//! Numbers the places in a case's tree of choices.
//!
//! A draw's variable is named by its place. So a value that the engine makes anew from the same
//! choices is the same term.

use rustc_hash::FxHashMap;

/// The first draw of a case has the number 0.
pub(super) struct Positions {
    paths: Vec<Vec<usize>>,
    numbers: FxHashMap<Vec<usize>, usize>,
}

impl Default for Positions {
    fn default() -> Self {
        Self { paths: vec![vec![0]], numbers: FxHashMap::from_iter([(vec![0], 0)]) }
    }
}

impl Positions {
    /// Which child it is at each level.
    pub fn path(&self, position: i128) -> Option<&[usize]> {
        Some(self.paths.get(usize::try_from(position).ok()?)?)
    }

    pub fn first_child(&mut self, path: &[usize]) -> usize {
        self.number([path, &[0]].concat())
    }

    /// The place after the one at the end of the path.
    pub fn next(&mut self, path: &[usize]) -> Option<usize> {
        let (last, parents) = path.split_last()?;
        Some(self.number([parents, &[last + 1]].concat()))
    }

    fn number(&mut self, path: Vec<usize>) -> usize {
        *self.numbers.entry(path).or_insert_with_key(|path| {
            self.paths.push(path.clone());
            self.paths.len() - 1
        })
    }
}
