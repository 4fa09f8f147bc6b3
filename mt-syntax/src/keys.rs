//! Parses the keys of one attribute.

use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Error, Ident, Lit, Path, Result, Token, Type, token};

use crate::code::{Code, List, Marker};
use crate::errors::{Errors, fail, nearest};
use crate::expr::Expr;
use crate::gather::Declaration;
use crate::tokens::{as_written, since};
use crate::value::Value;
use crate::verbatim::reveal;

/// Each key, as it is written.
const FORMS: &[(&str, &str)] = &[
    ("transform", "transform = |x| .."),
    ("transforms", "transforms = |x| vec![..]"),
    ("combine", "combine = |a, b| .."),
    ("chain", "chain = [first_name, second_name]"),
    ("inverse", "inverse = |out| .."),
    ("property", "property = |out| .."),
    ("suggest", "suggest"),
    ("defaults", "defaults"),
    ("follow_up", "follow_up = other_function"),
    ("relation", "relation = |a, b| .."),
    ("expect", "expect = |out| .."),
    ("observe", "observe = |out| .."),
    ("name", "name = some_name"),
    ("input", "input = 0..100"),
    ("sources", "sources = [a, b]"),
    ("given", "given(k = 1..10)"),
    ("assume", "assume = |x| .."),
    ("fixture", "fixture(index = Index::load())"),
    ("types", "types(T = i32 | String)"),
    ("runtime", "runtime = Runtime::new().unwrap()"),
    ("skip_errors", "skip_errors"),
    ("with_state", "with_state"),
    ("repeat", "repeat = 30"),
    ("min_degree", "min_degree = 0.9"),
    ("tolerate", "tolerate = 0.05"),
    ("max_rate", "max_rate = 0.02"),
    ("retry", "retry = 3"),
    ("serial", "serial = \"name\""),
    ("batch", "batch = 32"),
    ("concurrency", "concurrency = 8"),
    ("select", "select = adaptive()"),
    ("categories", "categories(sign = |x| x > 0)"),
    ("cases", "cases = 100"),
    ("time", "time = Duration::from_secs(10)"),
    ("seed", "seed = 42"),
    ("timeout", "timeout = Duration::from_secs(5)"),
    ("should_fail", "should_fail"),
    ("ignore", "ignore"),
    ("crate", "crate = path"),
];

/// The keys whose text a failure report repeats, in its order.
const SHOWN: [&str; 11] = [
    "transform",
    "transforms",
    "combine",
    "chain",
    "follow_up",
    "repeat",
    "observe",
    "inverse",
    "property",
    "expect",
    "relation",
];

#[derive(Clone, Default)]
pub struct Keys {
    /// The keys that were given, in their order, and then those from `defaults`.
    pub written: Vec<Written>,
    pub transform: Option<List>,
    pub transforms: Option<Code>,
    pub combine: Option<Code>,
    pub chain: Vec<Ident>,
    pub inverse: Option<Code>,
    /// With its judge, unless it is bare.
    pub property: Option<Option<Code>>,
    /// Whether the test searches for relations, and is none itself.
    pub suggest: bool,
    pub follow_up: Option<Code>,
    pub relation: Option<Code>,
    pub expect: Option<List>,
    pub observe: Option<Code>,
    pub name: Option<Ident>,
    pub input: Option<Expr>,
    pub sources: Option<Expr>,
    pub given: Vec<Given>,
    pub assume: Option<Code>,
    pub fixture: Vec<Fixture>,
    pub types: Vec<Alternatives>,
    pub runtime: Option<Expr>,
    pub repeat: Option<Expr>,
    pub min_degree: Option<Expr>,
    pub tolerate: Option<Expr>,
    pub max_rate: Option<Expr>,
    pub retry: Option<Expr>,
    pub serial: Option<Expr>,
    pub batch: Option<Expr>,
    pub concurrency: Option<Expr>,
    pub select: Option<Expr>,
    pub categories: Vec<Category>,
    pub cases: Option<Expr>,
    pub time: Option<Expr>,
    pub seed: Option<Expr>,
    pub timeout: Option<Expr>,
    pub should_fail: bool,
    /// With its reason, if it has one.
    pub ignore: Option<Option<Rc<syn::LitStr>>>,
    pub library: Option<Rc<Path>>,
}

#[derive(Clone)]
pub struct Written {
    pub key: Ident,
    /// What follows the key.
    pub value: TokenStream,
    pub is_inherited: bool,
}

impl Written {
    pub fn text(&self) -> String {
        as_written(reveal(self.value.clone())).trim_start_matches(['=', ' ']).to_owned()
    }
}

/// How a relation comes by its follow-ups, if it has any.
pub enum Form<'a> {
    Fixed(&'a [Code]),
    Varying(&'a Code),
    Combine(&'a Code),
    Chain,
    Inverse(&'a Code),
    Property(Option<&'a Code>),
}

/// The keys that each choose a [`Form`], or leave that to a search.
pub const FORM_KEYS: [&str; 7] =
    ["transform", "transforms", "combine", "chain", "inverse", "property", "suggest"];

#[derive(Clone)]
pub struct Given {
    pub name: Ident,
    pub ty: Option<Rc<Type>>,
    pub generator: Code,
}

#[derive(Clone)]
pub struct Category {
    pub name: Ident,
    pub choice: Code,
}

#[derive(Clone)]
pub struct Fixture {
    pub name: Ident,
    pub value: Expr,
}

/// A generic parameter, and the types or constants that it takes in turn.
#[derive(Clone)]
pub struct Alternatives {
    pub name: Ident,
    pub values: Vec<TokenStream>,
}

impl Keys {
    pub fn parse(declaration: &Declaration) -> Result<Self> {
        let parser = |input: ParseStream<'_>| {
            let (mut keys, mut errors) = (Self::default(), Errors::default());
            while !input.is_empty() {
                // After a syntax error, nothing tells where the next key starts.
                if let Err(error) = keys.parse_key(input, &mut errors) {
                    errors.push(error);
                    input.parse::<TokenStream>()?;
                }
            }
            errors.finish().map(|()| keys)
        };
        parser.parse2(declaration.arguments.clone())
    }

    /// Alone, `follow_up` compares two functions on the same input.
    pub(crate) fn imply_transform(&mut self) -> Result<()> {
        if self.follow_up.is_some() && self.any_of(&FORM_KEYS).is_none() {
            let same = Expr(quote!(|__mt_same| __mt_same));
            self.transform = Some(List { items: vec![Code::new(&same)?], syntax: same });
        }
        Ok(())
    }

    /// Takes over a key of `defaults`.
    pub(crate) fn inherit(&mut self, written: &Written) -> Result<()> {
        self.written.push(Written { is_inherited: true, ..written.clone() });
        let Written { key, value, .. } = written;
        let parser = |input: ParseStream<'_>| self.parse_value(&key.to_string(), key, input);
        parser.parse2(value.clone())
    }

    pub fn written(&self, name: &str) -> Option<&Written> {
        self.written.iter().find(|written| written.key == name)
    }

    /// The key itself, if it was given.
    pub fn key(&self, name: &str) -> Option<&Ident> {
        self.written(name).map(|written| &written.key)
    }

    pub fn any_of(&self, names: &[&str]) -> Option<&Ident> {
        names.iter().find_map(|name| self.key(name))
    }

    pub fn form(&self) -> Form<'_> {
        match self {
            Self { transforms: Some(code), .. } => Form::Varying(code),
            Self { combine: Some(code), .. } => Form::Combine(code),
            Self { transform: Some(list), .. } => Form::Fixed(&list.items),
            Self { inverse: Some(code), .. } => Form::Inverse(code),
            Self { property: Some(code), .. } => Form::Property(code.as_ref()),
            _ => Form::Chain,
        }
    }

    /// The code that makes follow-ups.
    pub fn derivations(&self) -> impl Iterator<Item = &Code> + Clone {
        List::items_of(&self.transform).iter().chain(&self.transforms).chain(&self.combine)
    }

    pub fn expectations(&self) -> impl Iterator<Item = &Code> {
        List::items_of(&self.expect).iter()
    }

    /// The code that looks at outputs together.
    pub fn judges(&self) -> impl Iterator<Item = &Code> {
        self.expectations().chain(&self.relation)
    }

    /// Whether the inputs are looked at after the calls.
    pub fn wants_inputs(&self) -> bool {
        let mut codes = self.judges().chain(&self.inverse).chain(self.property.iter().flatten());
        codes.any(|code| code.wants(Marker::Inputs))
            || self.expectations().any(|code| matches!(code, Code::Value(_)))
    }

    /// Whether the calls of many cases are made together.
    pub fn pools_calls(&self) -> bool {
        self.batch.is_some() || self.concurrency.is_some()
    }

    pub fn first_span(&self) -> Span {
        self.written.first().map_or_else(Span::call_site, |first| first.key.span())
    }

    pub fn shown(&self) -> Vec<(&'static str, String)> {
        let mut shown = Vec::new();
        for name in SHOWN {
            let text = match (name, self.written(name)) {
                ("property", Some(written)) if written.value.is_empty() => {
                    "does not panic".to_owned()
                }
                (_, Some(written)) => written.text(),
                ("relation", None) if self.chain.is_empty() && self.property.is_none() => {
                    "equal()".to_owned()
                }
                _ => continue,
            };
            shown.push((name, text));
        }
        shown
    }

    fn parse_key(&mut self, input: ParseStream<'_>, errors: &mut Errors) -> Result<()> {
        let key = input.call(Ident::parse_any).map_err(|error| {
            Error::new(error.span(), "expected a key, as in `transform = permute()`")
        })?;
        let mut name = key.to_string();
        if !FORMS.iter().any(|(known, _)| *known == name) {
            let Some(known) = nearest(&name, FORMS.iter().map(|(known, _)| *known)) else {
                let hint = if input.peek(token::Paren) {
                    format!("to use a library value, write `transform = {name}(..)`")
                } else {
                    "the documentation of `metamorphic` lists the keys".to_owned()
                };
                return fail(&key, format!("unknown key `{name}`; {hint}"));
            };
            // Reading on finds independent errors, but only if the guess is right.
            let error =
                Error::new_spanned(&key, format!("unknown key `{name}`; did you mean `{known}`?"));
            name = known.to_owned();
            if Self::default().parse_value(&name, &key, &input.fork()).is_err() {
                return Err(error);
            }
            errors.push(error);
        } else if self.key(&name).is_some() {
            let fix = if name == "transform" {
                "for several follow-ups write `transform = [a, b]`"
            } else {
                "remove one"
            };
            errors.at(&key, format!("`{name}` is given twice; {fix}"));
        }

        let start = input.cursor();
        self.parse_value(&name, &key, input)?;
        self.written.push(Written { key, value: since(start, input), is_inherited: false });
        if !input.is_empty() && input.parse::<Token![,]>().is_err() {
            return Err(input.error("expected a comma between two keys"));
        }
        Ok(())
    }

    fn parse_value(&mut self, name: &str, key: &Ident, input: ParseStream<'_>) -> Result<()> {
        let form = FORMS.iter().find(|(known, _)| *known == name).map_or("", |(_, form)| form);
        let value = Value { name, form, key, input };
        match name {
            "transform" => self.transform = Some(value.list()?),
            "transforms" => self.transforms = Some(value.code()?),
            "combine" => self.combine = Some(value.code()?),
            "chain" => self.chain = value.names()?,
            "inverse" => self.inverse = Some(value.callable()?),
            "property" if input.is_empty() || input.peek(Token![,]) => self.property = Some(None),
            "property" => self.property = Some(Some(value.callable()?)),
            "suggest" => self.suggest = value.flag()?,
            "follow_up" => self.follow_up = Some(value.callable()?),
            "relation" => self.relation = Some(value.code()?),
            "expect" => self.expect = Some(value.list()?),
            "observe" => self.observe = Some(value.code()?),
            "name" => self.name = Some(value.ident()?),
            "input" => self.input = Some(value.assigned()?),
            "sources" => self.sources = Some(value.assigned()?),
            "given" => self.given = value.bindings()?,
            "assume" => self.assume = Some(value.code()?),
            "fixture" => self.fixture = value.bindings()?,
            "types" => self.types = value.bindings()?,
            "runtime" => self.runtime = Some(value.assigned()?),
            "defaults" | "skip_errors" | "with_state" => _ = value.flag()?,
            "repeat" => self.repeat = Some(value.assigned()?),
            "min_degree" => self.min_degree = Some(value.fraction()?),
            "tolerate" => self.tolerate = Some(value.fraction()?),
            "max_rate" => self.max_rate = Some(value.fraction()?),
            "retry" => self.retry = Some(value.unquoted()?),
            "serial" => self.serial = Some(value.text()?),
            "batch" => self.batch = Some(value.count()?),
            "concurrency" => self.concurrency = Some(value.count()?),
            "select" => self.select = Some(value.unquoted()?),
            "categories" => self.categories = value.bindings()?,
            "cases" => self.cases = Some(value.assigned()?),
            "time" => self.time = Some(value.assigned()?),
            "seed" => self.seed = Some(value.assigned()?),
            "timeout" => self.timeout = Some(value.assigned()?),
            "should_fail" => self.should_fail = value.flag()?,
            "ignore" if input.peek(Token![=]) => {
                self.ignore = Some(Some(Rc::new(value.assigned()?)))
            }
            "ignore" => self.ignore = value.flag()?.then_some(None),
            _ => self.library = Some(Rc::new(value.path()?)),
        }
        Ok(())
    }
}

impl Parse for Given {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let name = input.parse()?;
        let ty = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        input.parse::<Token![=]>()?;
        Ok(Self { name, ty: ty.map(Rc::new), generator: Code::new(&input.parse()?)? })
    }
}

impl Parse for Category {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let Fixture { name, value } = input.parse()?;
        Ok(Self { name, choice: Code::new(&value)? })
    }
}

impl Parse for Fixture {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let name = input.call(Ident::parse_any)?;
        input.parse::<Token![=]>()?;
        Ok(Self { name, value: input.parse()? })
    }
}

impl Parse for Alternatives {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let name = input.parse()?;
        input.parse::<Token![=]>()?;
        let mut values = Vec::new();
        loop {
            let constant = input.peek(Lit) || input.peek(token::Brace);
            values.push(if constant {
                input.parse::<proc_macro2::TokenTree>()?.into()
            } else {
                input.parse::<Type>()?.into_token_stream()
            });
            if input.parse::<Option<Token![|]>>()?.is_none() {
                return Ok(Self { name, values });
            }
        }
    }
}
