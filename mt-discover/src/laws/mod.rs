//! The table of rules. Each finds the places in an API where it applies, and writes a law for each.

mod collections;
mod comparisons;
mod conversions;
mod draft;
mod histories;
mod iterators;
mod operators;
mod subject;
mod symmetries;

use serde::Serialize;

use self::Tier::{Contract, Convention};
use self::draft::Draft;
pub use self::subject::Subject;
use crate::api::Type;

/// Who demands a law.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// The documentation of the standard library.
    Contract,
    /// Only names and habit.
    Convention,
}

impl std::fmt::Display for Tier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Contract => "contract",
            Self::Convention => "convention",
        })
    }
}

pub struct Rule {
    pub name: &'static str,
    pub tier: Tier,
    /// Where several laws of one family break for a type, the cause is taken to be one.
    pub family: &'static str,
    pub says: &'static str,
    find: fn(&Subject<'_>) -> Vec<Draft>,
}

macro_rules! rules {
    ($($tier:ident $family:ident $module:ident::$name:ident $says:literal)*) => {
        [$(Rule { name: stringify!($name), tier: $tier, family: stringify!($family), says: $says, find: $module::$name }),*]
    };
}

static RULES: &[Rule] = &rules! {
    Contract order comparisons::eq "`==` is symmetric, transitive, the opposite of `!=`, and reflexive under `Eq`"
    Contract order comparisons::cmp "`cmp` agrees with `partial_cmp`"
    Contract order comparisons::partial_cmp "`partial_cmp` is an order that agrees with `==` and `<`"
    Contract order comparisons::hash "equal values hash alike"
    Contract borrow comparisons::borrow "a borrowed form compares and hashes as its owner does"
    Contract mixed comparisons::mixed_eq "`==` between two types is symmetric and transitive"
    Contract mixed comparisons::mixed_partial_cmp "`partial_cmp` between two types agrees both ways, and with `==`"
    Contract clone histories::clone "a clone equals its original"
    Contract clone histories::clone_from "`clone_from` gives what `clone` does"
    Contract iterator iterators::iterator_methods "the iterator's methods agree with `next`"
    Contract iterator iterators::iterator_len "`len` counts what is left"
    Contract iterator iterators::size_hint "`size_hint` bounds what is left"
    Convention iterator iterators::iterator_clone "a clone of the iterator gives the same items"
    Convention operator operators::assign "`a op= b` agrees with `a op b`"
    Convention operator operators::borrowed "borrowed operands give what owned ones do"
    Convention fold operators::sum "`sum` agrees with `+`"
    Convention fold operators::product "`product` agrees with `*`"
    Convention operator operators::checked "the checked form never panics, and agrees with the plain one"
    Convention text conversions::parses_back "what `Display` prints parses back"
    Convention text conversions::serde "what serde writes as JSON reads back"
    Convention conversion conversions::converts_back "`from_x` undoes `to_x`"
    Convention conversion conversions::decodes_back "decoding undoes encoding"
    Convention default histories::default "`default()` serves as `new()` does"
    Convention size collections::len "`len` agrees with iteration"
    Convention size collections::is_empty "`is_empty` agrees with `len`"
    Convention size collections::count "the count agrees with iteration"
    Convention size collections::contains "`contains` agrees with iteration"
    Convention insertion collections::collect "`collect` agrees with insertion"
    Convention insertion collections::extend "`extend` agrees with insertion"
    Convention set collections::set_operation "the set operation agrees with the items of its operands"
    Convention storage histories::invisible "a call that is about storage changes nothing that can be seen"
    Convention order histories::equal_answers "equal values give equal answers"
    Convention clone histories::clone_answers "a clone gives the answers of its original"
    Convention unreachable histories::unreachable "no run of calls gets to `unreachable!`"
    Convention rounding symmetries::floor_and_ceil "`floor` and `ceil` enclose a value, and mirror each other"
    Convention symmetry symmetries::symmetric "the order of the two arguments does not matter"
};

/// One rule, for one type or one function.
pub struct Law {
    /// That of its function in the test file.
    pub name: String,
    /// The type that it is about, or the crate for a free function.
    pub subject: String,
    pub(crate) rule: &'static Rule,
    pub(crate) draft: Draft,
}

impl Law {
    /// The name of the test that its attribute makes.
    pub fn test(&self) -> String {
        format!("{}_metamorphic::holds", self.name)
    }

    /// What it demands, with the function or the operator that it is about.
    pub fn sentence(&self) -> String {
        let (subject, says) = (&self.subject, self.rule.says);
        match self.draft.topic.as_str() {
            "" => format!("`{subject}`: {says}"),
            topic => format!("`{subject}`, `{topic}`: {says}"),
        }
    }
}

/// Those for which all values can be built, contracts first.
pub fn laws(subject: &Subject<'_>) -> Vec<Law> {
    let mut laws = Vec::<Law>::new();
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    for rule in RULES {
        for draft in (rule.find)(subject).into_iter().filter(|draft| draft.can_run(subject)) {
            let is_free = draft.ty == Type::UNIT;
            let label = if is_free { subject.api.name.clone() } else { draft.ty.peeled().label() };
            let name = format!("{}_{}", snake_case(&label), rule.name);
            let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let name = if *count == 1 { name } else { format!("{name}_{count}") };
            laws.push(Law { name, subject: label, rule, draft });
        }
    }
    laws
}

/// Of the name alone, without a path or arguments.
fn snake_case(label: &str) -> String {
    let name = label.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(label);
    let (mut snake, mut is_within_word) = (String::new(), false);
    for letter in name.chars().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '_') {
        if letter.is_ascii_uppercase() && is_within_word {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
        is_within_word = letter.is_ascii_lowercase();
    }
    snake
}
