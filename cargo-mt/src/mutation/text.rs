//! An analysis, for the terminal.

use std::fmt::Write;

use super::matrix::{Analysis, Function, Kill, Share};
use crate::table::{count, percent, table};

/// Of more mutants, the matrices would fill many screens.
const IN_MATRICES: usize = 60;

pub fn describe(analysis: &Analysis) -> String {
    let unviable = analysis.unviable.len();
    let Analysis { mutants, killed, violated, relations, functions, .. } = analysis;
    let mut text = if *mutants <= IN_MATRICES {
        String::from_iter(functions.iter().map(matrix))
            + "V violated   C crashed   T timed out   ? failed otherwise   . held\n\n"
    } else {
        by_file(functions)
    };

    let rows = (1..).zip(relations).map(|(number, score): (usize, _)| {
        let counts = [score.violated, score.killed - score.violated, score.alone];
        let [violated, otherwise, alone] = counts.map(|count| count.to_string());
        [
            number.to_string(),
            score.name.clone(),
            format!("{} of {}", score.killed, score.mutants),
            percent(score.killed, score.mutants),
            violated,
            otherwise,
            alone,
        ]
    });
    text += &table([">", "test", ">killed", ">score", ">violated", ">otherwise", ">alone"], rows);

    let smallest = if analysis.is_smallest {
        "the smallest set that kills as much"
    } else {
        "the smallest set found that kills as much"
    };
    let names = |needed| {
        relations
            .iter()
            .filter(move |score| score.needed == needed)
            .map(|score| score.name.clone())
            .collect()
    };
    let survivors = functions.iter().flat_map(|function| {
        let survivors = function.mutants.iter().filter(|row| row.survived());
        survivors
            .map(|row| format!("{}:{}:{}: {}", function.file, row.line, row.column, row.change))
    });
    let lists: [(&str, Vec<String>); 3] = [
        (smallest, names(true)),
        ("adding nothing to that set", names(false)),
        ("survivors", survivors.collect()),
    ];
    for (title, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
        let _ = writeln!(text, "\n{title}:\n  {}", lines.join("\n  "));
    }
    if let Some(Share { count: reached, of }) = analysis.reached {
        let (all, share) = (count(of, "mutant"), percent(reached, of));
        let _ = write!(
            text,
            "\nthe relations reach {reached} of the {all} of their packages ({share})"
        );
    }
    if let Some(Share { count: killed, of }) = analysis.annotated_killed {
        let (all, share) = (count(of, "mutant"), percent(killed, of));
        let _ = write!(text, "\nin the annotated functions, {killed} of {all} killed ({share})");
    }
    let _ = write!(
        text,
        "\n{killed} of {} killed ({}), {violated} by a violated relation",
        count(*mutants, "mutant"),
        percent(*killed, *mutants)
    );
    text.extend((unviable > 0).then(|| format!("; {unviable} more did not compile")));
    text.extend(
        (analysis.untried > 0).then(|| format!("; {} more were not tried", analysis.untried)),
    );
    text
}

fn matrix(function: &Function) -> String {
    let columns =
        |cells: Vec<String>| cells.iter().map(|cell| format!("{cell:>3}")).collect::<String>();
    let numbers =
        columns(function.relations.iter().map(|relation| (relation + 1).to_string()).collect());
    let rows = function.mutants.iter().map(|row| {
        let letters = row.kills.iter().map(|kill| match kill {
            Some(Kill::Violated) => "V",
            Some(Kill::Crashed) => "C",
            Some(Kill::Timeout) => "T",
            Some(Kill::Other) => "?",
            None => ".",
        });
        [
            columns(letters.map(str::to_owned).collect()),
            format!("{}:{}", row.line, row.column),
            row.change.clone(),
        ]
    });
    format!(
        "{} in {}\n{}\n",
        if function.name.is_empty() { "constants" } else { &function.name },
        function.file,
        table([&numbers, "line", "mutant"], rows)
    )
}

fn by_file(functions: &[Function]) -> String {
    let rows = functions.chunk_by(|a, b| a.file == b.file).map(|functions| {
        let rows = || functions.iter().flat_map(|function| &function.mutants);
        let (killed, mutants) = (rows().filter(|row| !row.survived()).count(), rows().count());
        [functions[0].file.clone(), format!("{killed} of {mutants}"), percent(killed, mutants)]
    });
    let table = table(["file", ">killed", ">score"], rows);
    format!("{table}\n`cargo mt report` shows which relation killed which mutant\n\n")
}
