//! Replaces what a wildcard pattern matches, line by line.
//!
//! In a pattern, `?` is any character, `#` a digit, and `*` the shortest run of any that lets the
//! rest match. `%` ties it to the start of a line, and `$` to the end. In a template, `&` is what was
//! matched. In both, `@` makes the next character plain. Escaping a plain letter, renaming letters
//! everywhere, or marking each replacement must not change what is replaced.

use mt_core::metamorphic;

/// What to replace, and by what.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// What to look for.
    pub pattern: String,
    /// What to write in its place.
    pub template: String,
    /// The most replacements on one line.
    pub limit: usize,
}

#[derive(Clone, Copy)]
enum Part {
    Plain(char),
    Special(char),
}

/// The text after the edit.
#[metamorphic(name = escape, input = inputs(), transform = |edit, text| (escaped(edit), text),
    categories(wildcards = wildcards, ties = ties, template = template, limit = limit, lines = lines))]
#[metamorphic(name = rename, input = inputs(), transform = renamed, expect = |out| rename(&out),
    categories(wildcards = wildcards, ties = ties, template = template, limit = limit, lines = lines))]
#[metamorphic(name = twice, input = inputs(), transform = |edit, text| (edit, format!("{text}\n{text}")),
    expect = |out| format!("{out}\n{out}"),
    categories(wildcards = wildcards, ties = ties, template = template, limit = limit, lines = lines))]
#[metamorphic(name = mark, input = inputs(), observe = |out| unmarked(&out),
    transform = |edit, text| (Edit { template: format!("{}<&>", edit.template), ..edit }, text),
    categories(wildcards = wildcards, ties = ties, template = template, limit = limit, lines = lines))]
pub fn replace(edit: &Edit, text: &str) -> String {
    let (pattern, template) = (parse(&edit.pattern, "?#*%$"), parse(&edit.template, "&"));
    let mut out = String::new();
    for (number, line) in text.split('\n').enumerate() {
        if number > 0 {
            out.push('\n');
        }
        let line: Vec<char> = line.chars().collect();
        let (mut at, mut left) = (0, edit.limit);
        while at < line.len() {
            match end_of_match(&pattern, &line, at) {
                Some(end) if end > at && left > 0 => {
                    fill(&template, &line[at..end], &mut out);
                    (at, left) = (end, left - 1);
                }
                _ => {
                    out.push(line[at]);
                    at += 1;
                }
            }
        }
    }
    out
}

fn parse(text: &str, specials: &str) -> Vec<Part> {
    let (mut parts, mut rest) = (Vec::new(), text.chars());
    while let Some(c) = rest.next() {
        if c == '@' {
            parts.extend(rest.next().map(Part::Plain));
        } else if specials.contains(c) {
            parts.push(Part::Special(c));
        } else {
            parts.push(Part::Plain(c));
        }
    }
    parts
}

fn end_of_match(pattern: &[Part], line: &[char], at: usize) -> Option<usize> {
    let Some((&part, rest)) = pattern.split_first() else { return Some(at) };
    let next = match (part, line.get(at)) {
        (Part::Special('*'), _) => {
            return (at..=line.len()).find_map(|from| end_of_match(rest, line, from));
        }
        (Part::Special('%'), _) if at == 0 => at,
        (Part::Special('$'), None) => at,
        (Part::Special('?'), Some(_)) => at + 1,
        (Part::Special('#'), Some('0'..='9')) => at + 1,
        (Part::Plain(wanted), Some(&found)) if wanted == found => at + 1,
        _ => return None,
    };
    end_of_match(rest, line, next)
}

fn fill(template: &[Part], matched: &[char], out: &mut String) {
    for part in template {
        match part {
            Part::Plain(c) => out.push(*c),
            Part::Special(_) => out.extend(matched),
        }
    }
}

#[cfg(test)]
use relations::*;

#[cfg(test)]
mod relations {
    use mt_core::prelude::*;

    use super::Edit;

    pub fn inputs() -> impl Generator<Value = (Edit, String)> {
        let parts = vecs(one_of(["a", "b", "a", "b", "0", "?", "#", "*", "@*"]), 1..=3);
        let pattern = (one_of(["", "", "", "%"]), parts, one_of(["", "", "", "$"]))
            .map(|(start, parts, end)| [start, &parts.concat(), end].concat());
        let template = vecs(one_of(["a", "b", "x", "&", "@&"]), 0..=3).map(|parts| parts.concat());
        let edit = (pattern, template, one_of([9, 9, 1, 2]))
            .map(|(pattern, template, limit)| Edit { pattern, template, limit });
        (edit, vecs(strings("ab05*", 0..=6), 1..=2).map(|lines| lines.join("\n")))
    }

    pub fn escaped(edit: Edit) -> Edit {
        let escape = |text: String| text.replace('a', "@a").replace('b', "@b").replace('0', "@0");
        Edit { pattern: escape(edit.pattern), template: escape(edit.template), ..edit }
    }

    /// Letters stay letters, and digits digits.
    pub fn rename(text: &str) -> String {
        text.replace('a', "Z").replace('b', "z").replace('0', "4").replace('5', "9")
    }

    pub fn renamed(edit: Edit, text: String) -> (Edit, String) {
        (
            Edit { pattern: rename(&edit.pattern), template: rename(&edit.template), ..edit },
            rename(&text),
        )
    }

    /// Without each `<..>`.
    pub fn unmarked(text: &str) -> String {
        text.split(['<', '>']).step_by(2).collect()
    }

    pub fn wildcards(edit: Edit, _: String) -> String {
        "?#*@".chars().filter(|&sign| edit.pattern.contains(sign)).collect()
    }

    pub fn ties(edit: Edit, _: String) -> [bool; 2] {
        ['%', '$'].map(|tie| edit.pattern.contains(tie))
    }

    pub fn template(edit: Edit, _: String) -> [bool; 3] {
        [edit.template.is_empty(), edit.template.contains('&'), edit.template.contains('@')]
    }

    pub fn limit(edit: Edit, _: String) -> usize {
        edit.limit
    }

    pub fn lines(_: Edit, text: String) -> usize {
        text.split('\n').count()
    }
}
