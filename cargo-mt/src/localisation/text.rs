//! An explanation, for the terminal.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use super::explanation::{Explanation, FreeParts};
use super::ranking::Code;
use crate::table::{count, table};

/// No list has more than `top` lines.
pub fn describe(explanation: &Explanation, top: usize) -> String {
    let Explanation { failing, holding, lines, differences, report, running, free, .. } =
        explanation;
    let rows = lines.iter().take(top).map(|suspect| {
        let [rank, failing, holding] =
            [suspect.rank, suspect.failing, suspect.holding].map(|number| number.to_string());
        let Code { file, line, text } = &suspect.code;
        [
            rank,
            format!("{:.3}", suspect.score),
            failing,
            holding,
            format!("{file}:{line}"),
            text.clone(),
        ]
    });
    let table = table([">rank", ">score", ">failed", ">held", "line", ""], rows);
    let mut text = format!("{report}\n\n");
    if let Some(FreeParts { source, marks }) = free {
        let widened = marks
            .chars()
            .zip(source.chars())
            .map(|(mark, above)| mark.to_string().repeat(above.width().unwrap_or(0)));
        let marks = String::from_iter(widened);
        let _ =
            writeln!(text, "it still fails when the marked parts vary:\n  {source}\n  {marks}\n");
    }
    let _ = match lines.as_slice() {
        [] => writeln!(text, "the failing cases execute no line of the workspace"),
        _ => write!(
            text,
            "the most suspicious lines, from {} that failed and {holding} that held:\n\n{table}",
            count(*failing, "case")
        ),
    };
    let mends = lines.iter().flat_map(|it| {
        it.mends.iter().map(|change| format!("{}:{}  {change}", it.code.file, it.code.line))
    });
    text += &list(
        "the relation holds with any one of these changes, which need not be right",
        mends.collect(),
        top,
    );
    let shown = |lines: &[Code]| {
        Vec::from_iter(
            lines.iter().map(|Code { file, line, text }| format!("{file}:{line}  {text}")),
        )
    };
    match running.as_deref() {
        Some([]) => {
            text += "\nwhile it hangs, no line of the workspace ran twice in a second: it waits, or loops in a dependency\n"
        }
        Some(lines) => text += &list("while it hangs, it goes on running", shown(lines), top),
        None if explanation.has_calls_alike => {
            text += "\nin the shrunk case, all calls execute the same code\n"
        }
        None => {}
    }
    for it in differences {
        let title = format!(
            "in the shrunk case, the {} executes code here that the {} does not",
            it.only, it.not
        );
        text += &list(&title, shown(&it.lines), top);
    }
    text
}

fn list(title: &str, mut lines: Vec<String>, top: usize) -> String {
    if lines.len() > top {
        let more = lines.split_off(top).len();
        lines.push(format!("and {more} more"));
    }
    if lines.is_empty() { String::new() } else { format!("\n{title}:\n  {}\n", lines.join("\n  ")) }
}
