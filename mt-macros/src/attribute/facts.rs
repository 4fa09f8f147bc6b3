//! What the tokens of a relation show for certain, so that the engine need not find it out.

use mt_syntax::code::{Closure, Code};
use mt_syntax::expr::{Expr, Shape};
use mt_syntax::signature::Call;
use mt_syntax::tokens::{find, flattened, is_punct, mentions};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

/// The words of the types whose clones share nothing, beside those of integers.
const PLAIN: [&str; 15] = [
    "f32", "f64", "bool", "char", "str", "String", "Vec", "VecDeque", "Option", "Box", "BTreeMap",
    "BTreeSet", "HashMap", "HashSet", "mut",
];

/// The methods of integers that wrap without overflow checks, and have no operator.
const WRAPPING: [&str; 5] = ["pow", "abs", "sum", "product", "next_power_of_two"];

/// Whether an argument may be of a type such as `Rc<RefCell<_>>`.
pub fn may_share(call: &Call) -> bool {
    integer_widths(call).contains(&None)
}

/// The fewest bits that an integer of the input may have, if it may have integers.
pub fn narrowest_integer(call: &Call) -> Option<u32> {
    integer_widths(call).into_iter().map(|bits| bits.unwrap_or(8)).min()
}

/// The bits of each integer type among the arguments, and `None` for each type that is not plain.
fn integer_widths(call: &Call) -> Vec<Option<u32>> {
    let mut widths = Vec::new();
    for argument in call.arguments() {
        let mut is_lifetime = false;
        for token in flattened(argument.syntax.clone()) {
            let follows_quote = std::mem::replace(&mut is_lifetime, is_punct(&token, '\''));
            let (TokenTree::Ident(word), false) = (token, follows_quote) else { continue };
            let word = word.to_string();
            match word.strip_prefix(['i', 'u']) {
                Some("size") => widths.push(Some(usize::BITS)),
                _ if PLAIN.contains(&word.as_str()) => {}
                bits => widths.push(bits.and_then(|bits| bits.parse().ok())),
            }
        }
    }
    widths
}

/// Whether a transform has arithmetic of the user's, or calls a function that may have.
pub fn may_compute(transform: &Code) -> bool {
    let Code::Closure(closure) = transform else { return matches!(transform, Code::Path(_)) };
    let tokens: Vec<TokenTree> = closure.body.to_token_stream().into_iter().collect();
    computes(&tokens)
}

fn computes(tokens: &[TokenTree]) -> bool {
    let is_dot = |at: Option<usize>| at.is_some_and(|at| tokens[at].to_string() == ".");
    (0..tokens.len()).any(|at| match (&tokens[at], tokens.get(at + 1)) {
        (TokenTree::Punct(first), Some(TokenTree::Punct(second))) if first.as_char() == '<' => {
            second.as_char() == '<'
        }
        (TokenTree::Punct(operator), _) => "+-*".contains(operator.as_char()),
        (TokenTree::Ident(name), _) if WRAPPING.iter().any(|method| name == method) => true,
        (TokenTree::Ident(name), Some(TokenTree::Group(_))) => {
            !is_dot(at.checked_sub(1)) && name.to_string().starts_with(char::is_lowercase)
        }
        (TokenTree::Group(group), _) => computes(&Vec::from_iter(group.stream())),
        _ => false,
    })
}

/// Whether the transform surely passes the argument at `index` of `count` on as it is.
pub fn passes_on(transform: &Code, index: usize, count: usize) -> bool {
    match transform {
        Code::Closure(closure) => closure_passes_on(closure, index, count).is_some(),
        Code::Value(value) => match value.shape() {
            Shape::Tuple(parts) if count > 1 && parts.len() == count => {
                parts[index].calls("identity")
            }
            _ => false,
        },
        Code::Path(_) => false,
    }
}

/// The parameter, or its clone, must stand in its own place of the result, and nowhere else.
fn closure_passes_on(closure: &Closure, index: usize, count: usize) -> Option<()> {
    let name = match &closure.plain[..] {
        each if each.len() == count => each[index].pattern.name()?,
        [only] => only.pattern.fields().filter(|fields| fields.len() == count)?[index].name()?,
        _ => return None,
    };
    let (before, result) = match closure.body.shape() {
        Shape::Block(statements) => split_off_result(statements),
        _ => (TokenStream::new(), closure.body.clone()),
    };
    let mut parts = match result.shape() {
        Shape::Tuple(parts) if count > 1 => parts,
        _ => vec![result.bare()],
    };
    let own = (parts.len() == count).then(|| parts.remove(index))?.to_token_stream().to_string();
    let rest = quote!(#before #(#parts)*);
    let is_own = [quote!(#name), quote!(#name.clone())].iter().any(|form| form.to_string() == own);
    (is_own && !mentions(&rest, &name) && find(rest, "return").is_none()).then_some(())
}

/// The statements of a block, and what follows the last of them.
fn split_off_result(block: TokenStream) -> (TokenStream, Expr) {
    let (mut statements, mut result) = (TokenStream::new(), TokenStream::new());
    for token in block {
        let is_end = match &token {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            other => other.to_string() == ";",
        };
        result.append(token);
        if is_end {
            statements.extend(std::mem::take(&mut result));
        }
    }
    (statements, Expr(result))
}
