//! What the parts of a test's body know of their place, and how they embed the user's code.

use mt_syntax::code::{Closure, Code, Marker};
use mt_syntax::keys::Keys;
use mt_syntax::library::Library;
use mt_syntax::model::{Annotated, Test};
use mt_syntax::pattern::Parameter;
use mt_syntax::signature::Call;
use mt_syntax::tokens::{blaming, is_punct, mentions, regrouped};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, Type};

use super::lasting;

/// Writes the code of one relation, at one point of its case. It never changes: a later point, or a
/// step of a chain, has a writer of its own.
///
/// Generated variables start with `__mt_`. Hygiene would not protect them from a user's constant of
/// the same name.
#[derive(Clone)]
pub struct Writer<'a> {
    pub library: &'a Library,
    pub keys: &'a Keys,
    pub call: &'a Call,
    pub function: &'a Ident,
    pub body: &'a TokenStream,
    pub is_async: bool,
    /// Whether the relation is a step of a chain, whose source is the follow-up of the step before.
    pub is_link: bool,
    #[cfg(mt_record)]
    pub recording_key: TokenStream,
    /// The names that the user's code can see, each with the value to bind it to.
    visible: Vec<Visible>,
}

#[derive(Clone)]
struct Visible {
    name: Ident,
    value: TokenStream,
    /// Whether it differs from case to case.
    is_drawn: bool,
}

/// The statements that run once, before any case.
#[derive(Default)]
pub struct Setup {
    pub statements: TokenStream,
    variables: usize,
}

impl Setup {
    /// Builds `value` once, and returns its variable.
    pub fn hoist(&mut self, purpose: &str, value: TokenStream) -> Ident {
        self.variables += 1;
        let variable = format_ident!("__mt_{purpose}_{}", self.variables);
        self.statements.extend(quote!(let #variable = #value;));
        variable
    }
}

impl<'a> Writer<'a> {
    pub fn new(annotated: &'a Annotated<'_>, test: &'a Test<'_>) -> Self {
        Self {
            library: &annotated.library,
            keys: &test.keys,
            call: &test.call,
            function: &annotated.function.definition.ident,
            body: &annotated.function.definition.body,
            is_async: annotated.function.definition.qualifier("async").is_some()
                || test.keys.runtime.is_some(),
            is_link: false,
            #[cfg(mt_record)]
            recording_key: super::recording::key(annotated),
            visible: Vec::new(),
        }
    }

    pub fn for_link(&self, keys: &'a Keys) -> Self {
        Self { keys, is_link: true, ..self.clone() }
    }

    /// The writer for code that sees one more name.
    pub fn revealing(mut self, name: &Ident, value: TokenStream, is_drawn: bool) -> Self {
        self.visible.push(Visible { name: name.clone(), value, is_drawn });
        self
    }

    pub fn visible_count(&self) -> usize {
        self.visible.len()
    }

    /// A statement that says whose code runs next.
    pub fn enter(&self, step: TokenStream) -> TokenStream {
        let private = self.private();
        quote!(__mt_case.enter(#private::Step::#step);)
    }

    /// A statement that ends the case without a verdict.
    pub fn skip(&self) -> TokenStream {
        let private = self.private();
        quote!(return #private::Ending::Skipped;)
    }

    /// The hidden module's path, with errors pointing at `guilty`.
    pub fn private_at(&self, guilty: &dyn ToTokens) -> TokenStream {
        let span = blaming(guilty);
        let library = self.library.at(span);
        quote_spanned!(span=> #library::__private)
    }

    pub fn private(&self) -> TokenStream {
        let library = self.library;
        quote!(#library::__private)
    }

    /// The type of a source: the one argument, or a tuple.
    pub fn input_type(&self) -> TokenStream {
        let types: Vec<&Type> =
            self.call.arguments().iter().map(|argument| &argument.owned).collect();
        tuple_or_only(&types)
    }

    /// A clone of a value, with an error that says why it is needed.
    pub fn copy(&self, value: &dyn ToTokens, guilty: &dyn ToTokens) -> TokenStream {
        let private = self.private_at(guilty);
        let value = respan(value, blaming(guilty));
        quote_spanned!(blaming(guilty)=> #private::copy(&#value))
    }

    pub fn depends_on_draws(&self, code: &dyn ToTokens) -> bool {
        self.visible.iter().any(|visible| visible.is_drawn && mentions(code, &visible.name))
    }

    /// Binds the visible names that `code` uses. Each piece of code gets its own clones.
    fn bindings(&self, code: &dyn ToTokens) -> TokenStream {
        let used = self.visible.iter().filter(|visible| mentions(code, &visible.name));
        used.map(|Visible { name, value, .. }| quote!(let #name = #value; let _ = &#name;))
            .collect()
    }

    /// `expr` in a block where `code` sees the visible names.
    pub fn in_user_scope(&self, code: &dyn ToTokens, expr: TokenStream) -> TokenStream {
        let bindings = self.bindings(code);
        quote!({ #bindings #expr })
    }

    /// `expr` in a block where `code` sees the visible names and those of the library.
    pub fn in_library_scope(&self, code: &dyn ToTokens, expr: TokenStream) -> TokenStream {
        let bindings = self.bindings(code);
        self.library.scope(quote!(#bindings #expr))
    }

    /// The call of a closure or path. `plain` is one value or a tuple of several.
    pub fn apply(
        &self,
        code: &Code,
        plain: Plain,
        marked: &dyn Fn(Marker, &Parameter) -> TokenStream,
    ) -> TokenStream {
        let private = self.private_at(code);
        match code {
            Code::Closure(closure) => {
                let (values, closure) = self.rewrite(closure, plain, marked, None);
                quote_spanned!(blaming(code)=> #private::call(#values, #closure))
            }
            Code::Path(path) | Code::Value(path) => {
                let values = plain.as_tuple();
                self.library.scope(
                    quote_spanned!(blaming(code)=> #private::Callable::call_with(#path, #values)),
                )
            }
        }
    }

    /// Makes a closure take all of its values as one tuple, so that one helper serves every arity.
    /// Returns that tuple and the closure. `second` is a parameter to keep apart.
    pub fn rewrite(
        &self,
        closure: &Closure,
        plain: Plain,
        marked: &dyn Fn(Marker, &Parameter) -> TokenStream,
        second: Option<TokenStream>,
    ) -> (TokenStream, TokenStream) {
        let ty = |parameter: &Parameter| {
            parameter.ty.as_deref().map_or(quote!(_), Type::to_token_stream)
        };
        let (mut values, mut patterns, mut types) = (Vec::new(), Vec::new(), Vec::new());
        if !closure.plain.is_empty() {
            let (Plain::One(value) | Plain::Tuple(value)) = plain;
            values.push(value);
            patterns.push(tuple_or_only(
                &closure.plain.iter().map(|parameter| &parameter.pattern).collect::<Vec<_>>(),
            ));
            types.push(tuple_or_only(&closure.plain.iter().map(ty).collect::<Vec<_>>()));
        }
        for (marker, parameter) in
            closure.marked.iter().filter(|(marker, _)| *marker != Marker::Rng)
        {
            values.push(marked(*marker, parameter));
            patterns.push(parameter.pattern.to_token_stream());
            types.push(ty(parameter));
        }
        let Closure { output, body, .. } = closure;
        let body = if second.is_some() { self.lasting(body) } else { body.to_token_stream() };
        let receiver = self.keys.fixture.iter().position(|fixture| fixture.name == "self");
        let body = receiver.map_or(body.clone(), |at| with_receiver(body, &fixture_variable(at)));
        let second = second.iter();
        let span = blaming(&closure.syntax);
        (
            quote!((#(#values,)*)),
            quote_spanned!(span=> |(#(#patterns,)*): (#(#types,)*) #(, #second)*| #output #body),
        )
    }

    /// The user's code, in which an input may borrow from a closure's own values.
    pub fn lasting(&self, code: &dyn ToTokens) -> TokenStream {
        lasting::rewritten(
            code.to_token_stream(),
            &lasting::borrowing_types(self.call),
            &self.private(),
        )
    }
}

pub fn fixture_variable(index: usize) -> Ident {
    format_ident!("__mt_fixture_{index}")
}

/// Lets `self` stand for a fixture. No `let` can bind that name.
fn with_receiver(code: TokenStream, fixture: &Ident) -> TokenStream {
    let (tokens, mut result) = (Vec::from_iter(code), TokenStream::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_path = tokens.get(at + 1).is_some_and(|next| is_punct(next, ':'));
        match token {
            TokenTree::Group(group) => {
                regrouped(group, with_receiver(group.stream(), fixture)).to_tokens(&mut result)
            }
            TokenTree::Ident(name) if name == "self" && !is_path => {
                result.extend(quote!((&#fixture)));
            }
            _ => token.to_tokens(&mut result),
        }
    }
    result
}

/// The values for a closure's unmarked parameters.
#[derive(Clone)]
pub enum Plain {
    One(TokenStream),
    Tuple(TokenStream),
}

impl Plain {
    fn as_tuple(&self) -> TokenStream {
        match self {
            Self::One(value) => quote!((#value,)),
            Self::Tuple(tuple) => tuple.clone(),
        }
    }
}

pub fn tuple_or_only(parts: &[impl ToTokens]) -> TokenStream {
    match parts {
        [only] => only.to_token_stream(),
        _ => quote!((#(#parts),*)),
    }
}

/// Generated tokens, moved to where an error about them should point.
pub fn respan(tokens: &dyn ToTokens, span: Span) -> TokenStream {
    let moved = tokens.to_token_stream().into_iter().map(|mut token| {
        token.set_span(span);
        token
    });
    moved.collect()
}
