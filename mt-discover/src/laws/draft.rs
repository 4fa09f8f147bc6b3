//! A law as a rule writes it: the parameters and the statements of a function.

use super::Subject;
use crate::api::Type;
use crate::calls::Call;
use crate::values::{Kind, Recipe, drawn, parameter_names};

/// The support code draws tuples of at most so many.
const MOST_PARAMETERS: usize = 6;

#[must_use]
pub struct Draft {
    pub ty: Type,
    /// What tells it from its rule's other laws for the type, unless they would share a cause.
    pub topic: String,
    /// The traits and methods that it is about.
    pub items: Vec<String>,
    /// Each pattern, with its type.
    pub parameters: Vec<(String, String)>,
    pub statements: Vec<String>,
    /// The types of which it takes values.
    pub needs: Vec<Type>,
    /// The kinds of which its type must have a call.
    asks: &'static [Kind],
}

impl Draft {
    pub fn new(ty: &Type, items: &[&str]) -> Self {
        Self {
            ty: ty.clone(),
            topic: String::new(),
            items: items.iter().map(|&item| item.into()).collect(),
            parameters: Vec::new(),
            statements: Vec::new(),
            needs: Vec::new(),
            asks: &[],
        }
    }

    pub fn about(ty: &Type, calls: &[&Call]) -> Self {
        Self { items: calls.iter().flat_map(|call| call.items()).collect(), ..Self::new(ty, &[]) }
    }

    pub fn topic(self, topic: &str) -> Self {
        Self { topic: topic.into(), ..self }
    }

    /// Each name is of a function that makes the value. Several values are often equal or near.
    pub fn values(mut self, names: &[&str], ty: &Type) -> Self {
        self.needs.push(ty.clone());
        match names {
            [name] => self.parameter(name, format!("Program<{ty}>")),
            _ => self.parameter(
                &format!("[{}]", names.join(", ")),
                format!("[Program<{ty}>; {}]", names.len()),
            ),
        }
    }

    /// Takes values for the inputs of `call` from place `first` on, and gives the code of each.
    pub fn arguments(
        mut self,
        subject: &Subject<'_>,
        call: &Call,
        first: usize,
        is_lasting: bool,
    ) -> (Self, Vec<String>) {
        let names = parameter_names(call).split_off(first);
        for (name, (_, input)) in names.iter().zip(&call.inputs[first..]) {
            self = self.values(&[name], &drawn(subject.api, input, is_lasting));
        }
        (self, names.iter().map(|name| format!("{name}()")).collect())
    }

    pub fn parameter(mut self, pattern: &str, ty: String) -> Self {
        self.parameters.push((pattern.into(), ty));
        self
    }

    /// Demands the same answers of two values to calls that change nothing.
    pub fn same_answers(self, left: &str, right: &str) -> Self {
        self.script("Queries", &[Kind::Query], &format!("{left}, {right}"))
    }

    /// Demands that two values answer alike to any run of calls.
    pub fn same_behaviour(self, left: &str, right: &str) -> Self {
        self.script("Uses", &[Kind::Query, Kind::Change, Kind::Finish], &format!("{left}, {right}"))
    }

    pub fn script(mut self, script: &str, asks: &'static [Kind], values: &str) -> Self {
        let (name, ty) = (script.to_lowercase(), self.ty.clone());
        self.needs.push(ty.clone());
        self.asks = asks;
        self.parameter(&name, format!("{script}<{ty}>")).then(format!("{name}.run({values});"))
    }

    pub fn then(mut self, statement: impl Into<String>) -> Self {
        self.statements.push(statement.into());
        self
    }

    pub fn then_if(self, condition: bool, statement: impl Into<String>) -> Self {
        if condition { self.then(statement) } else { self }
    }

    pub fn can_run(&self, subject: &Subject<'_>) -> bool {
        let can_ask = || match subject.values.recipe(&self.ty) {
            Some(Recipe::Calls(entries)) => entries.iter().any(|it| self.asks.contains(&it.kind)),
            _ => false,
        };
        (1..=MOST_PARAMETERS).contains(&self.parameters.len())
            && self.needs.iter().all(|ty| subject.values.can_build(ty))
            && (self.asks.is_empty() || can_ask())
    }
}
