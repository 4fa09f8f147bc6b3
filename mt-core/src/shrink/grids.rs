//! Removes rows and columns from a grid whose size was drawn before its cells.

use std::ops::Range;

use super::deletion::{count, numbers_before};
use super::shrinker::{Path, Shrinker};
use crate::choices::Choice;

/// A grid's two sizes are among so many draws before it, or at its start.
const NEAR: usize = 4;

/// The cells stand row by row, in one node or in a node for each row.
struct Grid<'a> {
    path: &'a [usize],
    /// The position of the first cell or row among the node's children.
    first: usize,
    /// The counts of rows and of columns.
    counters: [&'a Path; 2],
    is_nested: bool,
}

pub(super) fn delete_lines(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each(|node| !node.children().is_empty(), &|shrinker, path| {
        let Some(node) = shrinker.best.at(path) else { return };
        let (mut counters, mut first) = (numbers_before(&shrinker.best, path), 0);
        // A loop draws its cells beside the sizes.
        if let Choice::Group(parts) = node {
            for (index, part) in parts.iter().enumerate().take(NEAR) {
                let own = [path, &[index]].concat();
                counters.extend(count(part).map(|value| (own.clone(), value)));
                if index == 0
                    && let [rows, columns] = part.children()
                {
                    counters.extend(count(rows).map(|value| ([&own[..], &[0]].concat(), value)));
                    counters.extend(count(columns).map(|value| ([&own[..], &[1]].concat(), value)));
                }
            }
        }
        for (rows, _) in &counters {
            for (columns, _) in &counters {
                for is_nested in [false, true] {
                    for counter in [rows, columns] {
                        let is_inside = counter.len() > path.len() && counter.starts_with(path);
                        first = first.max(if is_inside { counter[path.len()] + 1 } else { 0 });
                    }
                    let grid = Grid { path, first, counters: [rows, columns], is_nested };
                    if rows != columns && grid.size(&shrinker.best).is_some() {
                        grid.shrink(shrinker);
                    }
                    first = 0;
                }
            }
        }
    });
}

impl Grid<'_> {
    fn shrink(&self, shrinker: &mut Shrinker<'_>) {
        for axis in [0, 1] {
            let len = |case: &Choice| self.size(case).map_or(0, |size| size[axis]);
            shrinker.by_halves(&len, &|shrinker, run| {
                shrinker.attempt(&|case| self.delete(case, axis, &run));
            });
        }
    }

    /// The rows and columns, if the node holds as many as the counters say.
    fn size(&self, case: &Choice) -> Option<[usize; 2]> {
        let value = |counter: &Path| match case.at(counter)? {
            Choice::Integer(integer) => usize::try_from(integer.value).ok(),
            _ => None,
        };
        let (rows, columns) = (value(self.counters[0])?, value(self.counters[1])?);
        let parts = case.at(self.path)?.children().get(self.first..)?;
        let fits = match self.is_nested {
            true => parts.len() == rows && parts.iter().all(|row| row.children().len() == columns),
            false => {
                rows.checked_mul(columns)? <= parts.len() && rows * columns + NEAR > parts.len()
            }
        };
        fits.then_some([rows, columns])
    }

    fn delete(&self, case: &mut Choice, axis: usize, run: &Range<usize>) -> Option<()> {
        let [rows, columns] = self.size(case)?;
        let Choice::Integer(counter) = case.at_mut(self.counters[axis])? else { return None };
        counter.value =
            Some(counter.value - run.len() as i128).filter(|&left| left >= counter.min)?;
        let (parts, first) = (case.at_mut(self.path)?.children_mut()?, self.first);
        let width = if self.is_nested { 1 } else { columns };
        if axis == 0 {
            parts.drain(first + run.start * width..first + run.end * width);
            return Some(());
        }
        for row in (0..rows).rev() {
            let start = first + row * width;
            match self.is_nested {
                true => parts[start].children_mut()?.drain(run.clone()),
                false => parts.drain(start + run.start..start + run.end),
            };
        }
        Some(())
    }
}
