//! Turns a law and its shrunk inputs into statements that fail when they are pasted into a test.

use std::collections::{BTreeMap, BTreeSet};

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Macro, Pat, Stmt, Token, parse_quote};

use crate::laws::Law;
use crate::test_file::words;

const HELPERS: &str = include_str!("../support/helpers.rs");

/// The names of the values that each kind of script is run on.
const SCRIPTS: [(&str, &[&str]); 5] = [
    ("queries", &["left", "right"]),
    ("uses", &["left", "right"]),
    ("exercise", &["left"]),
    ("moves", &[]),
    ("checks", &[]),
];

/// `source` is the `Debug` text of the inputs, and `failed` the place of the statement that failed.
pub fn program(
    law: &Law,
    imports: &BTreeMap<String, String>,
    source: &str,
    failed: Option<usize>,
    message: &str,
) -> syn::Result<String> {
    let mut inputs = BTreeMap::new();
    let patterns =
        Vec::from_iter(law.draft.parameters.iter().map(|(pattern, _)| pattern.as_str())).join(", ");
    let pattern = syn::parse::Parser::parse_str(Pat::parse_single, &format!("({patterns})"))?;
    bind(pattern, syn::parse_str(&format!("({source})"))?, &mut inputs);

    let is_needed = |(place, statement): &(usize, &String)| {
        let is_check = statement.starts_with("assert") || statement.starts_with("agree");
        // The others keep out NaN and the like, which the shrunk values are not.
        let is_met = statement.starts_with("assume") && !statement.contains("a == b");
        !is_met && failed.is_none_or(|failed| *place == failed || (*place < failed && !is_check))
    };
    let statements = law.draft.statements.iter().enumerate().filter(is_needed);
    let mut block: Block = syn::parse_str(&format!(
        "{{ {} }}",
        String::from_iter(statements.map(|(_, it)| it.as_str()))
    ))?;
    let mut plain = Plain { inputs, compares_panics: message.starts_with("only one side panics") };
    block.stmts = without_unused(block.stmts);

    // A value that is made twice keeps its closure.
    let code = block.to_token_stream().to_string();
    let is_shared = |name: &str, input: &Expr| {
        matches!(input, Expr::Closure(_))
            && code.matches(&format!(" {name} ()")).count()
                + code.matches(&format!("({name} ()")).count()
                + code.matches(&format!("[{name} ()")).count()
                > 1
    };
    let shared: BTreeMap<_, _>;
    (shared, plain.inputs) =
        plain.inputs.into_iter().partition(|(name, input)| is_shared(name, input));
    let closures = shared.into_iter().map(|(name, closure)| {
        let name = quote::format_ident!("{name}");
        parse_quote!(let #name = #closure;)
    });
    block.stmts.splice(..0, closures);
    plain.visit_block_mut(&mut block);
    print(block, imports)
}

fn bind(pattern: Pat, value: Expr, inputs: &mut BTreeMap<String, Expr>) {
    let mut all = |patterns: Punctuated<Pat, _>, values: Punctuated<Expr, _>| {
        patterns.into_iter().zip(values).for_each(|(pattern, value)| bind(pattern, value, inputs));
    };
    match (pattern, value) {
        (Pat::Tuple(patterns), Expr::Tuple(values)) => all(patterns.elems, values.elems),
        (Pat::Slice(patterns), Expr::Array(values)) => all(patterns.elems, values.elems),
        (Pat::Paren(pattern), value) => bind(*pattern.pat, value, inputs),
        (pattern, Expr::Paren(value)) => bind(pattern, *value.expr, inputs),
        (pattern, value) => drop(inputs.insert(pattern.to_token_stream().to_string(), value)),
    }
}

/// Gives each variable of a tuple its own `let`, and drops those that only other assertions used.
fn without_unused(statements: Vec<Stmt>) -> Vec<Stmt> {
    let mut kept = Vec::<Stmt>::new();
    for statement in statements.into_iter().flat_map(split).rev() {
        if let (Stmt::Local(local), false) = (&statement, kept.is_empty())
            && let (Pat::Ident(variable), Some(Expr::Call(call))) =
                (&local.pat, local.init.as_ref().map(|it| &*it.expr))
            && !call.func.to_token_stream().to_string().starts_with("or_skip")
            && !["iter", "model"].iter().any(|name| variable.ident == name)
            && !words(&quote!(#(#kept)*).to_string()).any(|word| variable.ident == word)
        {
            continue;
        }
        kept.push(statement);
    }
    kept.into_iter().rev().collect()
}

fn split(statement: Stmt) -> Vec<Stmt> {
    if let Stmt::Local(local) = &statement
        && let (Pat::Tuple(patterns), Some(Expr::Tuple(values))) =
            (&local.pat, local.init.as_ref().map(|it| &*it.expr))
    {
        return patterns
            .elems
            .iter()
            .zip(&values.elems)
            .map(|(pattern, value)| parse_quote!(let #pattern = #value;))
            .collect();
    }
    vec![statement]
}

/// Puts the inputs in their places, and takes out all that needs the support code.
struct Plain {
    inputs: BTreeMap<String, Expr>,
    compares_panics: bool,
}

impl Plain {
    /// The statements of a script, if `statement` runs one.
    fn script(&mut self, statement: &Stmt) -> Option<Vec<Stmt>> {
        let Stmt::Expr(Expr::MethodCall(run), _) = statement else { return None };
        let name = run.receiver.to_token_stream().to_string();
        let (_, variables) = SCRIPTS.iter().find(|(own, _)| *own == name)?;
        let Expr::Block(mut script) = self.inputs.remove(&name)? else { return None };
        self.visit_block_mut(&mut script.block);
        let bound = variables.iter().zip(&run.args).map(|(name, value)| {
            let name = quote::format_ident!("{name}");
            parse_quote!(let mut #name = #value;)
        });
        Some(bound.chain(script.block.stmts).collect())
    }

    fn replacement(&self, expr: &Expr) -> Option<Expr> {
        let Expr::Call(call) = expr else { return None };
        let body = |closure: &Expr| {
            if let Expr::Closure(it) = closure { Some((*it.body).clone()) } else { None }
        };
        let name = call.func.to_token_stream().to_string();
        match (name.as_str(), Vec::from_iter(&call.args).as_slice()) {
            (_, []) => body(self.inputs.get(&name)?),
            ("or_skip", [closure]) => body(closure),
            ("finite", [items]) => Some((*items).clone()),
            ("assert_same", [left, right]) => Some(parse_quote!(assert_eq!(#left, #right))),
            ("agree", [left, right]) if self.compares_panics => {
                Some(parse_quote!(assert_eq!(attempt(#left), attempt(#right))))
            }
            ("agree", [left, right]) => body(left)
                .zip(body(right))
                .map(|(left, right)| parse_quote!(assert_eq!(#left, #right))),
            _ => None,
        }
    }
}

impl VisitMut for Plain {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // The printer puts back the parentheses that are needed.
        if let Expr::Paren(inner) = expr {
            *expr = (*inner.expr).clone();
            return self.visit_expr_mut(expr);
        }
        visit_mut::visit_expr_mut(self, expr);
        if let Some(plain) = self.replacement(expr) {
            *expr = plain;
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if let Ok(mut arguments) =
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            call.tokens = arguments.to_token_stream();
        }
    }

    /// What follows an `assume` depends on it, so that the program passes once the fault is mended.
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let mut rest = Vec::new();
        for statement in std::mem::take(&mut block.stmts).into_iter().rev() {
            match (&statement, self.script(&statement)) {
                (_, Some(script)) => drop(rest.splice(..0, script)),
                (Stmt::Expr(Expr::Call(call), _), _)
                    if call.func.to_token_stream().to_string() == "assume" =>
                {
                    let condition = &call.args[0];
                    rest = vec![parse_quote!(if #condition { #(#rest)* })];
                }
                _ => rest.insert(0, statement),
            }
        }
        block.stmts = rest;
    }
}

/// With the `use` lines before the statements, and the helpers after them.
fn print(mut block: Block, imports: &BTreeMap<String, String>) -> syn::Result<String> {
    let helpers = syn::parse_file(HELPERS)?
        .items
        .into_iter()
        .filter_map(|item| if let Item::Fn(it) = item { Some(it) } else { None });
    for mut helper in helpers.rev() {
        if words(&block.to_token_stream().to_string()).any(|word| helper.sig.ident == word) {
            (helper.vis, helper.attrs) = (syn::Visibility::Inherited, Vec::new());
            block.stmts.push(Stmt::Item(Item::Fn(helper)));
        }
    }
    let code = block.to_token_stream().to_string();
    let words = BTreeSet::from_iter(words(&code));
    let used = imports.iter().filter(|(name, _)| words.contains(name.as_str()));
    let uses = String::from_iter(used.map(|(_, path)| format!("use {path};\n")));
    let text = prettyplease::unparse(&parse_quote!(fn main() #block));
    let lines = Vec::from_iter(text.lines().map(|line| line.strip_prefix("    ").unwrap_or(line)));
    Ok(uses + &lines.get(1..lines.len() - 1).unwrap_or_default().join("\n"))
}
