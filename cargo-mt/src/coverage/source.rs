//! Which lines of a file are the crate's own code.

use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    Attribute, BinOp, Expr, ItemFn, ItemImpl, ItemMod, Lit, Meta, RangeLimits, Signature, UnOp,
};

#[derive(Default)]
pub struct Source {
    lines: Vec<String>,
    attributes: Vec<RangeInclusive<usize>>,
    signatures: Vec<RangeInclusive<usize>>,
    tests: Vec<RangeInclusive<usize>>,
    /// The modules that are only for tests, and whose code is in other files.
    test_modules: Vec<String>,
    operations: HashMap<usize, usize>,
}

impl Source {
    /// A file that cannot be read has no code.
    pub fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap_or_default();
        let mut source =
            Self { lines: text.lines().map(str::to_owned).collect(), ..Self::default() };
        if let Ok(file) = syn::parse_file(&text) {
            source.visit_file(&file);
        }
        source
    }

    pub fn text(&self, line: usize) -> &str {
        line.checked_sub(1).and_then(|index| self.lines.get(index)).map_or("", String::as_str)
    }

    /// False for what cannot be at fault: blank lines, comments, lone brackets and attributes,
    /// which is where the relations' own closures and derived code are.
    pub fn is_code(&self, line: usize) -> bool {
        let text = self.text(line);
        let code = text
            .split("//")
            .next()
            .unwrap_or(text)
            .trim_matches(|c: char| c.is_whitespace() || "{}()[];,".contains(c));
        !["", "else"].contains(&code) && !self.attributes.iter().any(|lines| lines.contains(&line))
    }

    /// Whether the line has the head of a function, and nothing of its body.
    pub fn is_signature(&self, line: usize) -> bool {
        self.signatures.iter().any(|lines| lines.contains(&line))
            && !self.text(line).trim_end().ends_with('}')
    }

    /// How many operators, calls and literals the line has, each of which could be the wrong one.
    pub fn operations(&self, line: usize) -> usize {
        self.operations.get(&line).copied().unwrap_or(0)
    }

    fn count(&mut self, operation: &impl Spanned) {
        *self.operations.entry(operation.span().start().line).or_default() += 1;
    }

    pub fn is_test(&self, line: usize) -> bool {
        self.tests.iter().any(|lines| lines.contains(&line))
    }

    /// The files and folders of the test modules that this file, at `path`, declares.
    pub fn test_paths(&self, path: &Path) -> Vec<PathBuf> {
        let homes = [path.with_file_name(""), path.with_extension("")];
        let names = self.test_modules.iter().flat_map(|name| [name.clone(), format!("{name}.rs")]);
        names.flat_map(|name| homes.clone().map(|home| home.join(&name))).collect()
    }

    fn note(&mut self, attributes: &[Attribute], item: &impl Spanned) -> bool {
        let is_test = attributes.iter().any(|attribute| match &attribute.meta {
            Meta::List(list) if list.path.is_ident("cfg") => {
                let condition = list.tokens.to_string().replace(' ', "");
                condition == "test" || condition.starts_with("all(test,")
            }
            meta => meta.path().segments.last().is_some_and(|last| last.ident == "test"),
        });
        self.tests.extend(is_test.then(|| lines(item)));
        is_test
    }
}

fn lines(tokens: &impl Spanned) -> RangeInclusive<usize> {
    tokens.span().start().line..=tokens.span().end().line
}

impl Visit<'_> for Source {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        let (first, end) = (attribute.span().start().line, attribute.span().end());
        let shares_its_line =
            self.text(end.line).chars().skip(end.column).collect::<String>().contains('{');
        self.attributes.push(first..=end.line - usize::from(shares_its_line));
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Call(call) => self.count(&call.func),
            Expr::MethodCall(call) => self.count(&call.method),
            Expr::Macro(call) => self.count(&call.mac.path),
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => self.count(&unary.op),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_bin_op(&mut self, operator: &BinOp) {
        self.count(operator);
    }

    fn visit_range_limits(&mut self, dots: &RangeLimits) {
        self.count(dots);
    }

    fn visit_lit(&mut self, literal: &Lit) {
        self.count(literal);
    }

    fn visit_signature(&mut self, signature: &Signature) {
        self.signatures.push(lines(signature));
    }

    fn visit_item_fn(&mut self, item: &ItemFn) {
        self.note(&item.attrs, item);
        visit::visit_item_fn(self, item);
    }

    fn visit_item_impl(&mut self, item: &ItemImpl) {
        self.note(&item.attrs, item);
        visit::visit_item_impl(self, item);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if self.note(&item.attrs, item) && item.content.is_none() {
            self.test_modules.push(item.ident.to_string());
        }
        visit::visit_item_mod(self, item);
    }
}
