//! The user's names for the terms of the input.

use std::collections::{BTreeSet, HashMap, HashSet};

use num_bigint::BigInt;

use super::layout;
use super::shown::{Shown, variant_path};
use crate::machine::{Choice, Context, Record, Role};
use crate::terms::{Model, Node, Op, Term, Terms};

/// A choice among more alternatives than this is shown as a number.
const MAX_ALTERNATIVES: usize = 64;

pub(super) struct Names<'a> {
    pub terms: &'a Terms,
    pub numbers: HashMap<Term, String>,
    /// Those among them that are characters.
    pub letters: HashSet<Term>,
    /// By their variables, those that are a multiple of one, plus a number.
    pub multiples: HashMap<Term, Term>,
    /// By the variable that picks.
    pub picks: HashMap<Term, Pick>,
}

/// A value that one choice settles, such as a `bool` or the variant of an enum.
pub(super) struct Pick {
    pub name: String,
    /// For each value of the choice, a pattern for what it gives.
    pub patterns: Vec<(BigInt, String)>,
}

/// The sources and the `given` values of one case, by name.
pub(super) struct Inputs(Vec<(String, Shown)>);

impl Inputs {
    pub fn of<'a>(context: Context<'a>, record: &Record<'a>, model: &Model<'a>) -> Self {
        let mut all: Vec<(String, Shown)> = Vec::new();
        for input in record.inputs.iter().filter(|input| model.holds(input.when)) {
            if let Role::Named(name) = &input.role
                && all.iter().all(|(other, _)| other != name)
            {
                all.push((name.clone(), layout::read(context, input, model)));
            }
        }
        Self(all)
    }

    fn parts(&self) -> Vec<(String, &Shown)> {
        self.0.iter().flat_map(|(name, value)| value.parts(name.clone())).collect()
    }

    /// For each collection, a condition that says what this run has fixed about it.
    pub fn lengths(&self, can_vary: bool) -> Vec<String> {
        let length = |(name, part): (String, &Shown)| match part {
            Shown::Vector(items) if can_vary => Some(format!("{name}.len() == {}", items.len())),
            Shown::Text(letters) if letters.iter().all(|it| it.0.is_ascii()) => {
                Some(format!("{name}.len() == {} && {name}.is_ascii()", letters.len()))
            }
            Shown::Text(letters) => {
                let lengths: Vec<_> = letters.iter().map(|it| it.0.len_utf8()).collect();
                Some(format!("{name}.chars().map(char::len_utf8).eq({lengths:?})"))
            }
            _ => None,
        };
        self.parts().into_iter().filter_map(length).collect()
    }
}

impl<'a> Names<'a> {
    /// It changes each pick of the case in turn, and so comes to see the fields of other variants.
    pub fn new(context: Context<'a>, record: &Record<'a>, model: &Model<'a>) -> Self {
        let (terms, (numbers, letters, multiples, picks)) = (context.terms, Default::default());
        let (mut names, mut tried) =
            (Self { terms, numbers, letters, multiples, picks }, HashSet::new());
        let mut cases = vec![model.clone()];
        names.add_numbers(&Inputs::of(context, record, model), model);
        while let Some(case) = cases.pop() {
            for draw in record.draws.iter().filter(|draw| case.holds(draw.when)) {
                if let Choice::Integer { value, is_pick: true } = draw.choice
                    && let Node::Variable(_) = terms.node(value)
                    && let Ok(count @ ..=MAX_ALTERNATIVES) =
                        terms.interval(value).count().try_into()
                    && tried.insert(value)
                {
                    let others = (0..count).map(|choice| case.with(value, choice.into()));
                    let others: Vec<_> =
                        others.map(|it| (Inputs::of(context, record, &it), it)).collect();
                    others.iter().for_each(|(inputs, other)| names.add_numbers(inputs, other));
                    names.add_pick(value, &others);
                    cases.extend(others.into_iter().map(|(_, other)| other));
                }
            }
        }

        let drawn = record
            .draws
            .iter()
            .filter_map(|it| it.choice.value())
            .flat_map(|it| terms.variables(it));
        let unnamed: BTreeSet<Term> =
            drawn.filter(|it| !names.has(*it) && !names.picks.contains_key(it)).collect();
        let named =
            names.numbers.keys().flat_map(|&it| terms.variables(it)).collect::<HashSet<_>>();
        // Those that a named value is made of come last, so that `draw_1` is the transform's first.
        let (inner, free): (Vec<_>, Vec<_>) =
            unnamed.into_iter().partition(|it| named.contains(it));
        names.numbers.extend(
            free.into_iter().chain(inner).zip((1..).map(|number| format!("draw_{number}"))),
        );
        names
    }

    fn add_numbers(&mut self, inputs: &Inputs, model: &Model<'_>) {
        for (name, part) in inputs.parts() {
            let term = match (part, &self.variables(part)[..]) {
                (Shown::Integer(term), [_, ..]) => *term,
                (Shown::Word(word, _), &[code])
                    if self.terms.interval(code).count() > MAX_ALTERNATIVES.into()
                        && letter(&model.value(code)).as_ref() == Some(word) =>
                {
                    self.letters.insert(code);
                    code
                }
                _ => continue,
            };
            self.numbers.entry(term).or_insert(name);
            let mut inner = term;
            loop {
                inner = match self.terms.node(inner) {
                    Node::Checked(inner) => inner,
                    Node::Binary(Op::Add, inner, number) if self.terms.is_number(number) => inner,
                    Node::Binary(Op::Mul, inner, number)
                        if self.terms.as_index(number).is_some() =>
                    {
                        inner
                    }
                    _ => break,
                };
            }
            if let Node::Variable(_) = self.terms.node(inner) {
                self.multiples.entry(inner).or_insert(term);
            }
        }
    }

    /// Looks for a part that depends on the pick alone, and is another for each of its values.
    fn add_pick(&mut self, variable: Term, cases: &[(Inputs, Model<'_>)]) {
        let patterns = cases.iter().map(|(inputs, model)| {
            let own =
                inputs.parts().into_iter().filter(|(_, part)| self.variables(part) == [variable]);
            own.filter_map(|(name, part)| Some((name, pattern(part, model)?))).collect::<Vec<_>>()
        });
        let patterns: Vec<Vec<(String, String)>> = patterns.collect();
        let pick = patterns.first().into_iter().flatten().find_map(|(name, _)| {
            let own =
                patterns.iter().map(|case| Some(case.iter().find(|it| it.0 == *name)?.1.clone()));
            let own: Vec<String> = own.collect::<Option<_>>()?;
            let are_distinct = own.iter().collect::<HashSet<_>>().len() == own.len();
            are_distinct.then(|| Pick {
                name: name.clone(),
                patterns: (0..).map(BigInt::from).zip(own).collect(),
            })
        });
        self.picks.extend(pick.map(|pick| (variable, pick)));
    }

    pub fn variables(&self, part: &Shown) -> Vec<Term> {
        let all: BTreeSet<Term> =
            part.basis().iter().flat_map(|&it| self.terms.variables(it)).collect();
        all.into_iter().collect()
    }

    pub fn has(&self, term: Term) -> bool {
        self.numbers.contains_key(&term)
    }

    /// The named terms and the picks that `formula` is made of.
    pub fn inputs_of(&self, formula: Term) -> Vec<Term> {
        let parts = self.terms.parts_down_to(formula, |term| self.has(term));
        let inputs =
            parts.into_iter().filter(|term| self.has(*term) || self.picks.contains_key(term));
        inputs.map(|term| self.multiples.get(&term).copied().unwrap_or(term)).collect()
    }
}

fn pattern(part: &Shown, model: &Model<'_>) -> Option<String> {
    match part {
        Shown::Integer(term) => Some(model.value(*term).to_string()),
        Shown::Word(word, _) => Some(word.clone()),
        Shown::Variant { of, name, fields, .. } => {
            Some(variant_path(of, name) + if fields.is_empty() { "" } else { " { .. }" })
        }
        _ => None,
    }
}

/// The literal of the character with this code.
pub(super) fn letter(code: &BigInt) -> Option<String> {
    Some(format!("{:?}", char::from_u32(code.try_into().ok()?)?))
}
