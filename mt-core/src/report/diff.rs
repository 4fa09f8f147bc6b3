//! Where two long outputs differ.

use super::page::Tone;
use super::wording::plural;
use crate::execute::Shown;

/// Outputs up to this long, on one line, are compared well enough by eye.
const SHORT: usize = 60;

/// Unchanged lines shown around a change.
const CONTEXT: usize = 1;

const MAX_LINES: usize = 12;

/// Lines are aligned within this many after the first difference, which bounds the quadratic table.
const WINDOW: usize = 500;

/// A long line is shown for this many characters, from a little before the difference.
const EXCERPT: usize = 80;

/// The lines of a diff from `old` to `new`, or none if it would add nothing to the two values.
pub(super) fn diff(old: &Shown, new: &Shown) -> Vec<(Tone, String)> {
    let is_short =
        |shown: &Shown| shown.line.chars().count() <= SHORT && !shown.line.contains("\\n");
    if old.line == new.line || (is_short(old) && is_short(new)) {
        return Vec::new();
    }
    let (old, new) = (lines(&old.pretty), lines(&new.pretty));
    let same = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let skipped = same.saturating_sub(CONTEXT);
    let window = |lines: &[&'_ str]| skipped..lines.len().min(skipped + WINDOW);
    let edits = align(&old[window(&old)], &new[window(&new)]);

    let column = old
        .get(same)
        .zip(new.get(same))
        .map_or(0, |(a, b)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count());
    let near_change = |index: usize| {
        edits[index.saturating_sub(CONTEXT)..edits.len().min(index + CONTEXT + 1)]
            .iter()
            .any(|(tone, _)| *tone != Tone::Plain)
    };
    let mut shown = Vec::new();
    if skipped > 0 {
        shown.push((Tone::Plain, format!("  ... {}", plural(skipped as u64, "equal line"))));
    }
    for (index, &(tone, line)) in edits.iter().enumerate() {
        if shown.len() >= MAX_LINES {
            shown.push((Tone::Plain, "  ...".into()));
            break;
        } else if near_change(index) {
            let sign = match tone {
                Tone::Removed => '-',
                Tone::Added => '+',
                _ => ' ',
            };
            shown.push((tone, format!("{sign} {}", excerpt(line, column))));
        } else if index > 0 && near_change(index - 1) {
            shown.push((Tone::Plain, "  ...".into()));
        }
    }
    shown
}

/// Splits at line ends, and behind the escaped ones inside strings.
fn lines(pretty: &str) -> Vec<&str> {
    pretty.lines().flat_map(|line| line.split_inclusive("\\n")).collect()
}

/// Aligns by a longest common subsequence.
fn align<'a>(old: &[&'a str], new: &[&'a str]) -> Vec<(Tone, &'a str)> {
    let mut common = vec![vec![0u16; new.len() + 1]; old.len() + 1];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            common[i][j] = if old[i] == new[j] {
                common[i + 1][j + 1] + 1
            } else {
                common[i + 1][j].max(common[i][j + 1])
            };
        }
    }
    let (mut i, mut j, mut edits) = (0, 0, Vec::new());
    while i < old.len() || j < new.len() {
        if i < old.len() && j < new.len() && old[i] == new[j] {
            edits.push((Tone::Plain, old[i]));
            (i, j) = (i + 1, j + 1);
        } else if j == new.len() || (i < old.len() && common[i + 1][j] >= common[i][j + 1]) {
            edits.push((Tone::Removed, old[i]));
            i += 1;
        } else {
            edits.push((Tone::Added, new[j]));
            j += 1;
        }
    }
    edits
}

fn excerpt(line: &str, column: usize) -> String {
    let len = line.chars().count();
    let start = column.saturating_sub(EXCERPT / 4).min(len.saturating_sub(EXCERPT));
    let dots = |cut: bool| if cut { "..." } else { "" };
    let text: String = line.chars().skip(start).take(EXCERPT).collect();
    format!("{}{text}{}", dots(start > 0), dots(start + EXCERPT < len))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diff_of(old: &dyn std::fmt::Debug, new: &dyn std::fmt::Debug) -> Vec<String> {
        diff(&Shown::new(old), &Shown::new(new)).into_iter().map(|(_, line)| line).collect()
    }

    #[test]
    fn short_outputs_get_no_diff() {
        assert!(diff_of(&[1, 2], &[2, 1]).is_empty());
    }

    #[test]
    fn a_missing_item_is_shown_between_its_neighbours() {
        let all: Vec<u32> = (0..100).collect();
        let some: Vec<u32> = (0..100).filter(|&n| n != 50).collect();
        assert_eq!(
            diff_of(&all, &some),
            ["  ... 50 equal lines", "      49,", "-     50,", "      51,", "  ..."]
        );
    }

    #[test]
    fn a_string_is_compared_line_by_line() {
        assert_eq!(diff_of(&"a\nb\nc", &"a\nB\nc"), [r#"  "a\n"#, r"- b\n", r"+ B\n", r#"  c""#]);
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let [old, new] = ['x', 'y'].map(|c| format!("{}{c}{}", "é".repeat(500), "é".repeat(500)));
        let lines = diff_of(&old, &new);
        assert!(
            lines[0].contains('x') && lines[1].contains('y') && lines[0].chars().count() < 100,
            "{lines:?}"
        );
    }
}
