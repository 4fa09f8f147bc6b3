//! Finds the lines that match a regular expression.
//!
//! Patterns have letters, `.`, classes such as `[^a-c]`, `*`, `+`, `?`, `^`, `$` and `|`. Spaces in
//! them mean nothing. Nobody works out by hand what a random pattern matches, but one that is
//! written in another way, or mirrored along with the text, must match the same lines.

use mt_core::metamorphic;

/// What to look for.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// The regular expression.
    pub pattern: String,
    /// Whether a capital in the text counts as its small letter.
    pub ignore_case: bool,
    /// Whether to find the lines that do not match.
    pub invert: bool,
}

#[derive(Default)]
struct Branch {
    at_start: bool,
    at_end: bool,
    pieces: Vec<Piece>,
}

struct Piece {
    ranges: Vec<(char, char)>,
    negated: bool,
    least: usize,
    most: usize,
}

/// The numbers of the lines that the query finds.
#[metamorphic(name = spell_out, input = inputs(), transform = |query, lines| (spelt_out(query), lines),
    categories(anchors = anchors, repeats = repeats, classes = classes, branches = branches, flags = flags))]
#[metamorphic(name = mirror, input = inputs(), transform = mirrored,
    categories(anchors = anchors, repeats = repeats, classes = classes, branches = branches, flags = flags))]
#[metamorphic(name = capitals, input = inputs(), transform = capitalised,
    categories(anchors = anchors, repeats = repeats, classes = classes, branches = branches, flags = flags))]
#[metamorphic(name = invert, input = inputs(), transform = |query, lines| (Query { invert: !query.invert, ..query }, lines),
    relation = |a, b, #[inputs] ((_, lines), _)| (0..lines.len()).all(|n| a.contains(&n) != b.contains(&n)),
    categories(anchors = anchors, repeats = repeats, classes = classes, branches = branches, flags = flags))]
pub fn grep(query: &Query, lines: &[String]) -> Vec<usize> {
    let branches: Vec<Branch> = query.pattern.split('|').map(parse).collect();
    let mut found = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let mut text: Vec<char> = line.chars().collect();
        if query.ignore_case {
            text.iter_mut().for_each(char::make_ascii_lowercase);
        }
        if branches.iter().any(|branch| occurs(branch, &text)) != query.invert {
            found.push(number);
        }
    }
    found
}

fn parse(pattern: &str) -> Branch {
    let mut branch = Branch::default();
    let mut rest = pattern.chars().filter(|c| *c != ' ');
    while let Some(c) = rest.next() {
        let once = |ranges, negated| Piece { ranges, negated, least: 1, most: 1 };
        match (c, branch.pieces.last_mut()) {
            ('^', _) => branch.at_start = true,
            ('$', _) => branch.at_end = true,
            ('*', Some(last)) => (last.least, last.most) = (0, usize::MAX),
            ('+', Some(last)) => last.most = usize::MAX,
            ('?', Some(last)) => last.least = 0,
            ('.', _) => branch.pieces.push(once(Vec::new(), true)),
            ('[', _) => {
                let class: Vec<char> = rest.by_ref().take_while(|c| *c != ']').collect();
                let negated = class.first() == Some(&'^');
                branch.pieces.push(once(ranges(&class[usize::from(negated)..]), negated));
            }
            _ => branch.pieces.push(once(vec![(c, c)], false)),
        }
    }
    branch
}

fn ranges(class: &[char]) -> Vec<(char, char)> {
    match class {
        [low, '-', high, rest @ ..] => [vec![(*low, *high)], ranges(rest)].concat(),
        [single, rest @ ..] => [vec![(*single, *single)], ranges(rest)].concat(),
        [] => Vec::new(),
    }
}

fn occurs(branch: &Branch, text: &[char]) -> bool {
    if branch.at_start {
        return matches(&branch.pieces, text, branch.at_end);
    }
    (0..=text.len()).any(|start| matches(&branch.pieces, &text[start..], branch.at_end))
}

fn matches(pieces: &[Piece], text: &[char], at_end: bool) -> bool {
    let Some((piece, rest)) = pieces.split_first() else {
        return !at_end || text.is_empty();
    };
    let accepts = |c: &&char| {
        piece.ranges.iter().any(|(low, high)| (low..=high).contains(c)) != piece.negated
    };
    let mut taken = text.iter().take(piece.most).take_while(accepts).count();
    while taken >= piece.least {
        if matches(rest, &text[taken..], at_end) {
            return true;
        }
        if taken == 0 {
            break;
        }
        taken -= 1;
    }
    false
}

#[cfg(test)]
use relations::*;

#[cfg(test)]
mod relations {
    use mt_core::prelude::*;

    use super::Query;

    type Lines = Vec<String>;

    pub fn inputs() -> impl Generator<Value = (Query, Lines)> {
        let atom = one_of(["a", "b", "c", "d", "a", "b", ".", "[a-c]", "[^a-b]", "[bd]", "[a-bd]"]);
        let piece = (atom, one_of(["", "", "", "", "*", "+", "?"]))
            .map(|(atom, repeat)| [atom, repeat].concat());
        let branch = (one_of(["", "", "^"]), vecs(piece, 1..=4), one_of(["", "", "$"]))
            .map(|(start, pieces, end)| format!("{start} {} {end}", pieces.join(" ")));
        let query = (vecs(branch, 1..=2), any(), any()).map(|(branches, ignore_case, invert)| {
            Query { pattern: branches.join(" | "), ignore_case, invert }
        });
        (query, vecs(strings("abcdA", 0..=6), 1..=3))
    }

    /// `a+` is `a a*`, `[a-c]` is `[abc]`, and `.` is any but a letter that no line has.
    pub fn spelt_out(query: Query) -> Query {
        let pattern = query.pattern.replace("a-c", "abc").replace("a-b", "ab").replace('.', "[^z]");
        let pieces = pattern.split(' ').map(|piece| {
            piece.strip_suffix('+').map_or(piece.to_owned(), |atom| format!("{atom} {atom}*"))
        });
        Query { pattern: pieces.collect::<Vec<_>>().join(" "), ..query }
    }

    pub fn mirrored(query: Query, lines: Lines) -> (Query, Lines) {
        let pieces = query.pattern.split(' ').rev().map(|piece| match piece {
            "^" => "$",
            "$" => "^",
            other => other,
        });
        let pattern = pieces.collect::<Vec<_>>().join(" ");
        (
            Query { pattern, ..query },
            lines.iter().map(|line| line.chars().rev().collect()).collect(),
        )
    }

    /// Where case counts, a capital is like any letter that the pattern does not name.
    pub fn capitalised(query: Query, lines: Lines) -> (Query, Lines) {
        let change = |line: &String| {
            if query.ignore_case { line.to_uppercase() } else { line.replace('A', "x") }
        };
        let lines = lines.iter().map(change).collect();
        (query, lines)
    }

    pub fn anchors(query: Query, _: Lines) -> [bool; 2] {
        ["^ ", "$"].map(|anchor| query.pattern.contains(anchor))
    }

    pub fn repeats(query: Query, _: Lines) -> String {
        "*+?".chars().filter(|&repeat| query.pattern.contains(repeat)).collect()
    }

    pub fn classes(query: Query, _: Lines) -> [bool; 3] {
        [".", "[^", "-"].map(|class| query.pattern.contains(class))
    }

    pub fn branches(query: Query, _: Lines) -> usize {
        query.pattern.split('|').count()
    }

    pub fn flags(query: Query, _: Lines) -> [bool; 2] {
        [query.ignore_case, query.invert]
    }
}
