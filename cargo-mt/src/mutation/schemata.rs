//! Writes many mutants into one file, each behind a switch, so that one build serves them all:
//! mutant schemata (Untch, Offutt and Harrold, 1993).

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use proc_macro2::LineColumn;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Arm, Expr, ExprBinary, ExprStruct, ExprUnary, PatGuard, Signature};

use super::listing::{Genre, Mutant, Position, Span};
use crate::callback::SWITCH;

/// The variable that holds the number of the mutant that is on.
pub const VARIABLE: &str = "CARGO_MT_MUTANT";

/// The library with a function for each of `count` mutants. A number in the user's code would be one
/// of its literals, which the relations would then draw.
pub fn switch(count: usize) -> String {
    let state = include_str!("switch.rs").replace("VARIABLE", VARIABLE);
    (0..count).fold(state, |code, n| code + &format!("pub fn m{n}() -> bool {{ is_on({n}) }}\n"))
}

/// A file of the user's, as it is.
pub struct Original {
    text: String,
    line_starts: Vec<usize>,
    /// The expressions that can be replaced whole, by one that chooses among their mutants.
    expressions: Vec<Range<usize>>,
    /// For the start of each match arm, the end of its pattern.
    patterns: BTreeMap<usize, usize>,
    /// What the compiler must be able to evaluate, and so cannot hold a switch.
    constants: Vec<Range<usize>>,
}

/// A file with switches.
#[derive(Default)]
pub struct Schemata {
    pub text: String,
    parts: Vec<(Range<usize>, Owner)>,
}

/// Whom a part of the text is there for.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    /// It is the code of this mutant.
    Mutant(usize),
    /// It is the switch of these, or the expression in which they lie.
    Site(Vec<usize>),
}

/// Where switches go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    /// Before the first statement of a function.
    Body(usize),
    /// Behind the pattern of an arm.
    Guard(usize),
    Expression(usize, Reverse<usize>),
}

impl Original {
    /// Positions are those of a parser, which sees neither a byte order mark nor a carriage return.
    pub fn new(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let parsed = syn::parse_file(&text);
        let (expressions, patterns, constants) = Default::default();
        let mut original = Self { text, line_starts, expressions, patterns, constants };
        parsed.iter().for_each(|file| original.visit_file(file));
        original
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text with this one mutant, and no switch.
    pub fn with(&self, mutant: &Mutant) -> String {
        self.mutated(0..self.text.len(), mutant)
    }

    pub fn is_constant(&self, mutant: &Mutant) -> bool {
        self.constants.iter().any(|it| it.contains(&self.range(mutant.span).start))
    }

    /// The first line of the code whose meaning the mutant can change.
    pub fn first_line(&self, mutant: &Mutant) -> usize {
        match self.site(mutant) {
            Some(Site::Expression(start, _)) => self.line_starts.partition_point(|&it| it <= start),
            _ => mutant.place().0,
        }
    }

    pub fn can_switch(&self, mutant: &Mutant) -> bool {
        self.site(mutant).is_some()
    }

    /// Takes mutants that can be switched, each with its number.
    pub fn with_all(&self, mutants: &[(usize, &Mutant)]) -> Schemata {
        let mut sites = BTreeMap::<_, Vec<_>>::new();
        for &(number, mutant) in mutants {
            if let Some(site @ (Site::Body(at) | Site::Guard(at) | Site::Expression(at, _))) =
                self.site(mutant)
            {
                sites.entry((at, site)).or_default().push((number, mutant));
            }
        }
        let mut schemata = Schemata::default();
        self.write(0..self.text.len(), &mut sites, &mut schemata);
        schemata
    }

    /// Writes a part of the text, and takes the `sites` within it.
    fn write(&self, mut part: Range<usize>, sites: &mut Sites<'_>, out: &mut Schemata) {
        let is_on = |number: usize| format!("{SWITCH}::m{number}()");
        while let Some(first) = sites.first_entry().filter(|first| first.key().0 < part.end) {
            let ((at, site), mutants) = first.remove_entry();
            out.text += &self.text[part.start..at];
            part.start = at;
            match site {
                Site::Body(_) => {
                    for (number, mutant) in mutants {
                        let start = out.text.len();
                        out.text += &format!("if {} {{ return ", is_on(number));
                        out.own(number, &mutant.replacement);
                        out.text += "; } ";
                        out.end_site(start, vec![number]);
                    }
                }
                Site::Guard(_) => {
                    let (start, number) = (out.text.len(), mutants[0].0);
                    out.text += &format!(" if !{}", is_on(number));
                    out.end_site(start, vec![number]);
                }
                Site::Expression(_, Reverse(end)) => {
                    let (start, numbers) =
                        (out.text.len(), Vec::from_iter(mutants.iter().map(|it| it.0)));
                    // The original comes first, so that it decides the type, and errors are the mutants'.
                    let any = Vec::from_iter(numbers.iter().copied().map(is_on)).join(" || ");
                    out.text += &format!("(match () {{ _ if !({any}) => ");
                    self.write(at..end, sites, out);
                    for (place, &(number, mutant)) in (1..).zip(&mutants) {
                        let guard =
                            (place < mutants.len()).then(|| format!("if {}", is_on(number)));
                        out.text += &format!(", _ {} => ", guard.unwrap_or_default());
                        out.own(number, &self.mutated(at..end, mutant));
                    }
                    out.text += " })";
                    out.end_site(start, numbers);
                    part.start = end;
                }
            }
        }
        out.text += &self.text[part];
    }

    fn site(&self, mutant: &Mutant) -> Option<Site> {
        let Range { start, end } = self.range(mutant.span);
        match mutant.genre {
            _ if self.is_constant(mutant) => None,
            // Each `return` of such a function must have one type.
            Genre::FnValue if mutant.function.as_ref()?.return_type.contains("impl ") => None,
            Genre::FnValue => Some(Site::Body(start)),
            Genre::MatchArm => self.patterns.get(&start).copied().map(Site::Guard),
            Genre::Other => {
                let around =
                    self.expressions.iter().filter(|it| it.start <= start && end <= it.end);
                around
                    .min_by_key(|it| it.len())
                    .map(|it| Site::Expression(it.start, Reverse(it.end)))
            }
        }
    }

    fn mutated(&self, part: Range<usize>, mutant: &Mutant) -> String {
        let Range { start, end } = self.range(mutant.span);
        format!(
            "{} {} {}",
            &self.text[part.start..start],
            mutant.replacement,
            &self.text[end..part.end]
        )
    }

    fn range(&self, Span { start, end }: Span) -> Range<usize> {
        let offset = |Position { line, column }| {
            let start = self.line_starts.get(line - 1).copied().unwrap_or(self.text.len());
            start + self.text[start..].chars().take(column - 1).map(char::len_utf8).sum::<usize>()
        };
        offset(start)..offset(end)
    }

    fn range_of(&self, tokens: &impl Spanned) -> Range<usize> {
        let position = |LineColumn { line, column }| Position { line, column: column + 1 };
        self.range(Span {
            start: position(tokens.span().start()),
            end: position(tokens.span().end()),
        })
    }

    fn note_if_constant(&mut self, signature: &Signature, function: &impl Spanned) {
        self.constants.extend(signature.constness.map(|_| self.range_of(function)));
    }
}

type Sites<'a> = BTreeMap<(usize, Site), Vec<(usize, &'a Mutant)>>;

impl Schemata {
    /// Of the narrowest part that has this byte.
    pub fn owner(&self, offset: usize) -> Option<&Owner> {
        let around = self.parts.iter().filter(|(range, _)| range.contains(&offset));
        around.min_by_key(|(range, _)| range.len()).map(|(_, owner)| owner)
    }

    /// The mutants whose code lies within these bytes.
    pub fn within(&self, bytes: Range<usize>) -> Vec<usize> {
        let inner = self.parts.iter().filter(|(range, _)| bytes.contains(&range.start));
        inner
            .filter_map(
                |(_, owner)| if let Owner::Mutant(number) = owner { Some(*number) } else { None },
            )
            .collect()
    }

    fn end_site(&mut self, start: usize, numbers: Vec<usize>) {
        self.parts.push((start..self.text.len(), Owner::Site(numbers)));
    }

    fn own(&mut self, number: usize, code: &str) {
        self.parts.push((self.text.len()..self.text.len() + code.len(), Owner::Mutant(number)));
        self.text += code;
    }
}

impl Visit<'_> for Original {
    /// Another operator may bind otherwise, so a chain of them is one expression.
    fn visit_expr_binary(&mut self, chain: &ExprBinary) {
        let (mut pending, mut operands) = (vec![&*chain.left, &*chain.right], Vec::new());
        while let Some(expression) = pending.pop() {
            match expression {
                Expr::Binary(binary) => pending.extend([&*binary.left, &*binary.right]),
                operand => operands.push(operand),
            }
        }
        if operands.iter().any(|operand| matches!(operand, Expr::Let(_))) {
            return visit::visit_expr_binary(self, chain);
        }
        self.expressions.push(self.range_of(chain));
        operands.into_iter().for_each(|operand| self.visit_expr(operand));
    }

    fn visit_expr_unary(&mut self, unary: &ExprUnary) {
        self.expressions
            .extend((!matches!(unary.op, syn::UnOp::Deref(_))).then(|| self.range_of(unary)));
        visit::visit_expr_unary(self, unary);
    }

    fn visit_expr_struct(&mut self, literal: &ExprStruct) {
        self.expressions.push(self.range_of(literal));
        visit::visit_expr_struct(self, literal);
    }

    fn visit_pat_guard(&mut self, pattern: &PatGuard) {
        self.expressions.push(self.range_of(&pattern.guard));
        visit::visit_pat_guard(self, pattern);
    }

    fn visit_arm(&mut self, arm: &Arm) {
        self.patterns.insert(self.range_of(arm).start, self.range_of(&arm.pat).end);
        visit::visit_arm(self, arm);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(function) => self.note_if_constant(&function.sig, function),
            syn::Item::Impl(_) | syn::Item::Mod(_) | syn::Item::Trait(_) => {}
            _ => self.constants.push(self.range_of(item)),
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        match item {
            syn::ImplItem::Fn(function) => self.note_if_constant(&function.sig, function),
            _ => self.constants.push(self.range_of(item)),
        }
        visit::visit_impl_item(self, item);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// `old` stands once in `code`, which is one line.
    fn mutant(code: &str, genre: &str, old: &str, new: &str) -> Mutant {
        let start = code[..code.find(old).unwrap()].chars().count() + 1;
        let span = json!({ "start": { "line": 1, "column": start }, "end": { "line": 1, "column": start + old.len() } });
        let function = json!({ "function_name": "f", "return_type": "", "span": span });
        let mutant = json!({ "name": "", "package": "", "file": "", "function": function, "span": span, "replacement": new, "genre": genre });
        serde_json::from_value(mutant).unwrap()
    }

    fn schemata(code: &str, mutants: &[[&str; 3]]) -> (String, Schemata) {
        let mutants =
            Vec::from_iter(mutants.iter().map(|[genre, old, new]| mutant(code, genre, old, new)));
        let schemata = Original::new(&format!("\u{feff}{code}\r\n"))
            .with_all(&Vec::from_iter(mutants.iter().enumerate()));
        let words = Vec::from_iter(schemata.text.split_whitespace()).join(" ");
        (words.replace(&format!("{SWITCH}::"), ""), schemata)
    }

    #[test]
    fn a_mutant_keeps_the_precedence_that_it_has_alone_and_inner_ones_are_written_once() {
        let code = "fn é() -> u8 { a * b + f(!c) }";
        let mutants = [
            ["BinaryOperator", "*", "-"],
            ["UnaryOperator", "!", ""],
            ["FnValue", "a * b + f(!c)", "0"],
        ];
        let (text, schemata) = schemata(code, &mutants);
        assert_eq!(
            text,
            "fn é() -> u8 { if m2() { return 0; } (match () { _ if !(m0()) => a * b + \
             f((match () { _ if !(m1()) => !c, _ => c })), _ => a - b + f(!c) }) }"
        );
        let owner = |part| schemata.owner(schemata.text.find(part).unwrap()).cloned();
        let owners = [Some(Owner::Mutant(0)), Some(Owner::Site(vec![1])), None];
        assert_eq!(["-  b", "!c", "u8"].map(owner), owners);
    }

    #[test]
    fn a_deleted_arm_gets_a_guard_and_a_constant_gets_nothing() {
        let code = "const N: u8 = 1 << 2; fn f() { match n { 1 | 2 => g(), _ => {} } }";
        let (text, _) =
            schemata(code, &[["MatchArm", "1 | 2 => g(),", ""], ["BinaryOperator", "<<", ">>"]]);
        assert_eq!(text, code.replace("1 | 2", "1 | 2 if !m0()"));
    }
}
