//! Holds the shallow parsers against `syn`'s whole grammar, on all the code of this workspace.
//!
//! `SOURCES` may name another folder of Rust files.

use std::fs;
use std::path::{Path, PathBuf};

use mt_syntax::expr::{Expr, Shape};
use mt_syntax::item::{Item, Kind};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};

const AWKWARD: &str = "fn f() {
    |a: Map<A, B>, (b, c), &d| -> Map<A, B> { a < b };
    move || async move |a, b| a | b || c;
    for<'a> |x: &'a u8, y| x;
    f::<A, B>(x).g::<C, D>().0.1 as Map<A, B>;
    <A as B<C, D>>::f(x) < -y;
    if let Some(A | B) = x && a < b { c } else if d { e } else { f }.len();
    'outer: for (a, b) in ..=c { break 'outer a };
    (.., a.., ..b, &mut *c, &raw const d, vec![a, b]?, S { a, ..b }, [a; 2], (a,), ());
    x = |a, b| return;
}";

#[derive(Default)]
struct Comparison {
    checked: usize,
    disagreements: Vec<String>,
}

impl Comparison {
    fn check(&mut self, tokens: &TokenStream, agrees: bool) {
        self.checked += 1;
        if !agrees {
            self.disagreements.push(tokens.to_string().chars().take(200).collect());
        }
    }
}

impl<'a> Visit<'a> for Comparison {
    fn visit_expr(&mut self, expr: &'a syn::Expr) {
        let first_of_two = |input: ParseStream<'_>| {
            let first = input.parse::<Expr>()?;
            input.parse::<TokenStream>().map(|rest| (first, rest.to_string()))
        };
        let tokens = expr.to_token_stream();
        // An attribute makes it a statement, and no value of a key.
        if !tokens.to_string().starts_with('#') {
            let ours = first_of_two.parse2(quote!(#tokens, key = 1));
            let agrees = |(ours, rest): (Expr, _)| rest == ", key = 1" && has_shape(expr, &ours);
            self.check(&tokens, ours.is_ok_and(agrees));
        }
        visit::visit_expr(self, expr);
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        let tokens = function.to_token_stream();
        let agrees = |item: Item| match &item.kind {
            Kind::Function(ours) => {
                ours.inputs.len() == function.sig.inputs.len() && prints_as(&item, &tokens)
            }
            _ => false,
        };
        self.check(&tokens, syn::parse2(tokens.clone()).is_ok_and(agrees));
        visit::visit_item_fn(self, function);
    }

    fn visit_item_impl(&mut self, block: &'a syn::ItemImpl) {
        let tokens = block.to_token_stream();
        let methods = block.items.iter().map(|item| matches!(item, syn::ImplItem::Fn(_)));
        let agrees = |item: Item| match &item.kind {
            Kind::Impl(head, members) => {
                members.iter().map(|it| matches!(it.kind, Kind::Function(_))).eq(methods)
                    && head.trait_.is_some() == block.trait_.is_some()
                    && prints_as(&item, &tokens)
            }
            _ => false,
        };
        self.check(&tokens, syn::parse2(tokens.clone()).is_ok_and(agrees));
        visit::visit_item_impl(self, block);
    }
}

fn prints_as(ours: &dyn ToTokens, theirs: &dyn ToTokens) -> bool {
    let text = |tokens: &dyn ToTokens| tokens.to_token_stream().to_string().replace(' ', "");
    text(ours) == text(theirs)
}

fn has_shape(theirs: &syn::Expr, ours: &Expr) -> bool {
    use syn::Expr as E;
    match (theirs, ours.shape()) {
        (E::Paren(inner), _) => has_shape(&inner.expr, ours),
        (E::Closure(theirs), Shape::Closure(ours)) => {
            theirs.inputs.len() == ours.parameters.len() && prints_as(&ours.body, &theirs.body)
        }
        (E::Call(call), Shape::Call { arguments, .. }) => call.args.len() == arguments.len(),
        (E::Call(call), Shape::Other) => !matches!(*call.func, E::Path(_)),
        (E::MethodCall(call), Shape::MethodCall { receiver, name, .. }) => {
            call.method == name && prints_as(&receiver, &call.receiver)
        }
        // Such as that of a `match`, which a keyword starts.
        (E::MethodCall(call), Shape::Other) => {
            let receiver = call.receiver.to_token_stream().to_string();
            receiver.starts_with('\'')
                || syn::parse_str::<syn::Ident>(receiver.split(' ').next().unwrap()).is_err()
        }
        (E::Tuple(tuple), Shape::Tuple(parts)) => tuple.elems.len() == parts.len(),
        (E::Array(array), Shape::Array(parts)) => array.elems.len() == parts.len(),
        (E::Lit(literal), Shape::Other) => matches!(literal.lit, syn::Lit::Bool(_)),
        (E::Lit(_), Shape::Literal(_)) | (E::Path(_), Shape::Path(_)) => true,
        (E::Range(_), Shape::Range) | (E::Block(_), Shape::Block(_)) => true,
        (E::Closure(_) | E::Tuple(_) | E::Array(_) | E::Path(_) | E::Range(_), _) => false,
        (_, shape) => matches!(shape, Shape::Other),
    }
}

fn sources(folder: &Path, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("target") {
            sources(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.extend(fs::read_to_string(path));
        }
    }
}

#[test]
#[ignore = "slow: parses the whole repository twice"]
fn expressions_and_items_are_read_as_syn_reads_them() {
    let folder = std::env::var_os("SOURCES").map_or(PathBuf::from(".."), PathBuf::from);
    let (mut texts, mut comparison) = (Vec::new(), Comparison::default());
    sources(&folder, &mut texts);
    comparison.visit_file(&syn::parse_file(AWKWARD).unwrap());
    for file in texts.iter().flat_map(|text| syn::parse_file(text)) {
        comparison.visit_file(&file);
    }
    let Comparison { checked, disagreements } = comparison;
    assert!(checked > 10_000, "only {checked} were checked");
    assert!(disagreements.is_empty(), "of {checked}:\n{}", disagreements.join("\n"));
}
