//! An expression, as its tokens and as much of its shape as the attribute asks about.
//!
//! The grammar of whole Rust in `syn` would be a tenth of every user's clean build. All that is
//! needed of it is where a value ends and what its outermost form is. The compiler checks the rest.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{
    AngleBracketedGenericArguments, Attribute, BinOp, BoundLifetimes, ExprPath, Ident, Lifetime,
    LitBool, Result, ReturnType, Token, Type, token,
};

use crate::pattern::Parameter;
use crate::tokens::{comma_separated, enclosed, since, starts_a_path};

#[derive(Clone)]
pub struct Expr(pub TokenStream);

/// The outermost form of an expression, inside any parentheses.
pub enum Shape {
    Closure(ClosureParts),
    /// With its last segment.
    Path(Ident),
    Literal(Literal),
    /// Of a function that is named by a path, which ends in `name`.
    Call {
        function: TokenStream,
        name: Ident,
        arguments: Vec<Expr>,
    },
    /// `selector` is the dot, the name and any generic arguments.
    MethodCall {
        receiver: Expr,
        selector: TokenStream,
        name: Ident,
        arguments: Vec<Expr>,
    },
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Range,
    /// With what is between its braces.
    Block(TokenStream),
    Other,
}

#[derive(Clone)]
pub struct ClosureParts {
    /// Such as `move` or `async`.
    pub keywords: TokenStream,
    /// The parameters and their bars.
    pub head: TokenStream,
    pub parameters: Vec<Parameter>,
    /// The arrow and the type, or nothing.
    pub output: TokenStream,
    pub body: Expr,
}

impl Expr {
    pub fn shape(&self) -> Shape {
        scan.parse2(self.bare().0).unwrap_or(Shape::Other)
    }

    /// Looks through parentheses, and the invisible ones around a `macro_rules!` fragment.
    pub fn bare(&self) -> Self {
        let inside = enclosed(&self.0, Delimiter::None).or_else(|| {
            let inner = enclosed(&self.0, Delimiter::Parenthesis)?;
            syn::parse2::<Self>(inner.clone()).ok().and(Some(inner))
        });
        inside.map_or_else(|| self.clone(), |inner| Self(inner).bare())
    }

    /// The last segment of the function that this calls, as `scale` in `prelude::scale(2)`.
    pub fn callee(&self) -> Option<Ident> {
        if let Shape::Call { name, .. } = self.shape() { Some(name) } else { None }
    }

    /// This call with another function and arguments. Errors still point at its parentheses.
    pub fn with_call(&self, mut function: TokenStream, arguments: &[Self]) -> Self {
        let mut list = Group::new(Delimiter::Parenthesis, quote!(#(#arguments),*));
        if let Some(parentheses) = self.bare().0.into_iter().last() {
            list.set_span(parentheses.span());
        }
        function.append(list);
        Self(function)
    }

    pub fn calls(&self, function: &str) -> bool {
        self.callee().is_some_and(|name| name == function)
    }
}

impl Parse for Expr {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let start = input.cursor();
        scan(input)?;
        Ok(Self(since(start, input)))
    }
}

impl ToTokens for Expr {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// Reads operands and the operators between them. Patterns and keywords pass for those too.
fn scan(input: ParseStream<'_>) -> Result<Shape> {
    if let Some(closure) = closure(input)? {
        return Ok(Shape::Closure(closure));
    }
    let start = input.cursor();
    // Once something such as `..`, `if` or `=` has come, it decides the shape.
    let (mut outermost, mut needs_operand) = (None, true);
    while !input.is_empty() && !input.peek(Token![,]) {
        input.call(Attribute::parse_outer)?;
        let is_first = input.cursor() == start;
        if closure(input)?.is_some() {
            return Ok(outermost.unwrap_or(Shape::Other));
        } else if let Some(operand) = operand(input)? {
            let shape = suffixes(operand, start, input)?;
            if input.peek(Token![=]) && !input.peek(Token![==]) {
                outermost = Some(Shape::Other);
            }
            if !input.peek(Token![..]) && !infix(input)? {
                return Ok(if is_first { shape } else { outermost.unwrap_or(Shape::Other) });
            }
            needs_operand = true;
        } else if input.peek(Token![..]) {
            needs_operand = input.parse::<Option<Token![..=]>>()?.is_some();
            if !needs_operand {
                input.parse::<Token![..]>()?;
            }
            outermost.get_or_insert(Shape::Range);
        } else if input.parse::<Option<Lifetime>>()?.is_none() {
            let prefix: TokenTree = input.parse()?;
            needs_operand = matches!(prefix, TokenTree::Punct(_));
            if !needs_operand && prefix.to_string() != "mut" {
                outermost.get_or_insert(Shape::Other);
            }
        }
    }
    if needs_operand {
        return Err(input.error("expected an expression"));
    }
    Ok(outermost.unwrap_or(Shape::Other))
}

fn closure(input: ParseStream<'_>) -> Result<Option<ClosureParts>> {
    let keywords = |input: ParseStream<'_>| {
        let start = input.cursor();
        if input.peek(Token![for]) && input.peek2(Token![<]) {
            input.parse::<BoundLifetimes>()?;
        }
        while input.peek(Token![async]) || input.peek(Token![move]) {
            input.parse::<TokenTree>()?;
        }
        Result::Ok(since(start, input))
    };
    let ahead = input.fork();
    if input.peek(token::Group) || keywords(&ahead).is_err() || !ahead.peek(Token![|]) {
        return Ok(None);
    }
    let (keywords, start, mut parameters) = (keywords(input)?, input.cursor(), Vec::new());
    input.parse::<Token![|]>()?;
    while !input.peek(Token![|]) {
        parameters.push(input.parse()?);
        if !input.peek(Token![|]) {
            input.parse::<Token![,]>()?;
        }
    }
    input.parse::<Token![|]>()?;
    let (head, output) = (since(start, input), input.parse::<ReturnType>()?.into_token_stream());
    Ok(Some(ClosureParts { keywords, head, parameters, output, body: input.parse()? }))
}

/// `None` before a prefix or a keyword.
fn operand(input: ParseStream<'_>) -> Result<Option<Shape>> {
    let list = |group: &Group| comma_separated.parse2(group.stream());
    Ok(Some(match input.cursor().token_tree() {
        Some((TokenTree::Group(group), _)) => {
            input.parse::<TokenTree>()?;
            match group.delimiter() {
                Delimiter::Parenthesis => list(&group).map_or(Shape::Other, Shape::Tuple),
                Delimiter::Bracket => list(&group).map_or(Shape::Other, Shape::Array),
                Delimiter::Brace => Shape::Block(group.stream()),
                Delimiter::None => Expr(group.stream()).shape(),
            }
        }
        Some((TokenTree::Literal(_), _)) => Shape::Literal(input.parse()?),
        _ if input.peek(LitBool) || input.peek(Token![_]) => {
            input.parse::<TokenTree>().map(|_| Shape::Other)?
        }
        // The `raw` of `&raw const`.
        _ if input.peek(Ident) && (input.peek2(Token![const]) || input.peek2(Token![mut])) => {
            return Ok(None);
        }
        _ if starts_a_path(input) => {
            let path = input.parse::<ExprPath>()?.path;
            path.segments.last().map_or(Shape::Other, |last| Shape::Path(last.ident.clone()))
        }
        _ => return Ok(None),
    }))
}

/// Reads what binds to an operand: calls, fields, casts, and the block of an `if` or a `match`.
fn suffixes(
    mut shape: Shape,
    start: syn::buffer::Cursor<'_>,
    input: ParseStream<'_>,
) -> Result<Shape> {
    let arguments = || input.parse::<Group>().map(|group| comma_separated.parse2(group.stream()));
    loop {
        let before = since(start, input);
        let is_macro = input.peek(Token![!]) && !input.peek(Token![!=]);
        shape = if input.peek(token::Group) {
            input.parse::<TokenTree>().map(|_| Shape::Other)?
        } else if input.peek(token::Paren) {
            match (shape, arguments()?) {
                (Shape::Path(name), Ok(arguments)) => {
                    Shape::Call { function: before, name, arguments }
                }
                _ => Shape::Other,
            }
        } else if input.peek(Token![.]) && !input.peek(Token![..]) {
            let dot = input.cursor();
            input.parse::<Token![.]>()?;
            let member = input.parse()?;
            if input.peek(Token![::]) {
                input.parse::<AngleBracketedGenericArguments>()?;
            }
            let selector = since(dot, input);
            match member {
                TokenTree::Ident(name) if input.peek(token::Paren) => {
                    let receiver = Expr(before);
                    let call =
                        |arguments| Shape::MethodCall { receiver, selector, name, arguments };
                    arguments()?.map_or(Shape::Other, call)
                }
                _ => Shape::Other,
            }
        } else if input.parse::<Option<Token![as]>>()?.is_some() {
            Type::without_plus(input).map(|_| Shape::Other)?
        } else if input.peek(token::Bracket)
            || input.peek(token::Brace)
            || input.peek(Token![?])
            || is_macro
        {
            input.parse::<TokenTree>().map(|_| Shape::Other)?
        } else {
            return Ok(shape);
        };
    }
}

/// Reads what joins two operands, if that comes next.
fn infix(input: ParseStream<'_>) -> Result<bool> {
    if input.fork().parse::<BinOp>().is_ok() {
        return input.parse::<BinOp>().map(|_| true);
    }
    let is_word = input.peek(Token![else]) || input.peek(Token![in]);
    let is_sign = input.peek(Token![=]) || input.peek(Token![@]);
    if is_word {
        input.call(Ident::parse_any)?;
    } else if is_sign {
        input.parse::<TokenTree>()?;
    }
    Ok(is_word || is_sign)
}
