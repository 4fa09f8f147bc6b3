//! The transforms of a whole input: of each argument, of several together, and by the output.

use super::edits::{Aim, Edit, Parameter, edits, shift};
use super::value::{Shape, Value};
use crate::choices::Rng;

pub(super) struct InputTransform {
    /// The name of the test.
    pub name: String,
    /// The name that it has in the `parents` of others.
    pub kind: String,
    pub parents: Vec<String>,
    /// The positions of the arguments that it changes.
    pub targets: Vec<usize>,
    pub parameter: Parameter,
    pub aim: Aim,
    pub code: Code,
    /// The start of a sentence.
    pub words: String,
    action: Action,
}

/// A template of the `transform` key.
pub(super) enum Code {
    Library(String),
    Closure { parameters: String, body: String },
}

enum Action {
    Edit(Edit),
    Swap,
    ReplaceWithOutput,
    PushOutput,
}

impl InputTransform {
    #[inline]
    pub fn needs_output(&self) -> bool {
        matches!(self.action, Action::ReplaceWithOutput | Action::PushOutput)
    }

    #[inline]
    pub fn fits_constants(&self) -> bool {
        matches!(self.aim, Aim::Usual | Aim::Recurrence)
    }

    /// `None` is an overflow.
    #[inline]
    pub fn follow_up(
        &self,
        source: &[Value],
        k: &Value,
        output: Option<Value>,
        rng: &mut Rng,
    ) -> Option<Vec<Value>> {
        let (mut input, first) = (source.to_vec(), self.targets[0]);
        match &self.action {
            Action::Edit(edit) => {
                for &target in &self.targets {
                    (edit.apply)(&mut input[target], k, rng)?;
                }
            }
            Action::Swap => input.swap(first, self.targets[1]),
            Action::ReplaceWithOutput => input[first] = output?,
            Action::PushOutput => {
                let Value::Items(items) = &mut input[first] else { return None };
                items.push(output?);
            }
        }
        Some(input)
    }
}

/// The arguments of a function.
#[derive(Clone, Copy)]
pub(super) struct Signature<'a> {
    pub names: &'a [&'a str],
    pub shapes: &'a [Shape],
}

impl Signature<'_> {
    /// `output` is the shape of an output that may be fed back.
    #[inline]
    pub fn transforms(self, output: Option<&Shape>) -> Vec<InputTransform> {
        let mut transforms = Vec::new();
        for (first, shape) in self.shapes.iter().enumerate() {
            for (second, other) in self.shapes.iter().enumerate() {
                if first < second && shape == other {
                    transforms.push(self.swap(first, second));
                }
                if first != second && shape == other {
                    transforms.extend(self.addition(first, second));
                }
            }
            transforms.extend(output.and_then(|output| self.feedback(first, output)));
        }
        let fitting: Vec<Vec<Edit>> = self.shapes.iter().map(edits).collect();
        for (index, own) in fitting.iter().enumerate() {
            for edit in own {
                let is_same =
                    |other: &Edit| other.code == edit.code && other.parameter == edit.parameter;
                let is_peer = |&peer: &usize| {
                    self.shapes[peer].number() == self.shapes[index].number()
                        && fitting[peer].iter().any(is_same)
                };
                let peers: Vec<usize> = (0..fitting.len()).filter(is_peer).collect();
                if peers.len() > 1 && peers[0] == index {
                    transforms.push(self.edited(edit.clone(), peers));
                }
                transforms.push(self.edited(edit.clone(), vec![index]));
            }
        }
        transforms
    }

    /// What picks an argument out of an input.
    #[inline]
    pub fn field(self, index: usize) -> String {
        if self.names.len() == 1 { String::new() } else { format!(".{index}") }
    }

    #[inline]
    fn edited(self, edit: Edit, targets: Vec<usize>) -> InputTransform {
        let mut parts = vec!["@identity()"; self.names.len()];
        targets.iter().for_each(|&target| parts[target] = &edit.code);
        let name = match edit.name.as_str() {
            affix @ ("prefix" | "suffix") if targets.len() > 1 => format!("common_{affix}"),
            name => self.name(name, &targets),
        };
        let is_plain = targets.iter().all(|&target| self.shapes[target].is_copy());
        let numbers = if is_plain { " {}" } else { " each number in {}" };
        let words = edit.words.replace(" #", numbers).replace("{}", &self.list(&targets));
        InputTransform {
            name,
            kind: edit.name.clone(),
            parents: edit.parents.clone(),
            parameter: edit.parameter,
            aim: edit.aim,
            code: Code::Library(tuple(&parts)),
            words,
            targets,
            action: Action::Edit(edit),
        }
    }

    /// Adds one argument to another, which leaves a remainder or a common divisor as it is.
    #[inline]
    fn addition(self, target: usize, added: usize) -> Option<InputTransform> {
        let Shape::Number(number) = self.shapes[target] else { return None };
        let edit = Edit {
            name: format!("add_{}_to", self.word(added)),
            words: format!("Adding `{}` to {{}}", self.names[added]),
            parents: vec!["shift".into()],
            ..shift(Parameter::Argument(added, number), number)
        };
        Some(self.edited(edit, vec![target]))
    }

    #[inline]
    fn swap(self, first: usize, second: usize) -> InputTransform {
        let targets = vec![first, second];
        let (mut swapped, words) = (self.names.to_vec(), self.list(&targets));
        swapped.swap(first, second);
        let (name, code) = match self.names.len() {
            2 => ("swap_args".into(), Code::Library("@swap_args()".into())),
            _ => {
                let (parameters, body) = (self.names.join(", "), tuple(&swapped));
                (self.name("swap", &targets), Code::Closure { parameters, body })
            }
        };
        InputTransform {
            name,
            kind: "swap".into(),
            parents: Vec::new(),
            targets,
            parameter: Parameter::Nothing,
            aim: Aim::Usual,
            code,
            words: format!("Exchanging {words}"),
            action: Action::Swap,
        }
    }

    #[inline]
    fn feedback(self, target: usize, output: &Shape) -> Option<InputTransform> {
        let (shape, name) = (&self.shapes[target], self.names[target]);
        let (value, output) = match output {
            Shape::Str => ("$out.to_string()", &Shape::String),
            _ => ("$out", output),
        };
        let (mut parameters, mut parts) = (self.names.to_vec(), self.names.to_vec());
        let pushed = format!("[{name}, vec![{value}]].concat()");
        let (kind, words, action) = match shape {
            _ if shape == output => {
                (parameters[target], parts[target]) = ("_", value);
                ("feed_back", "Passing the output as", Action::ReplaceWithOutput)
            }
            Shape::Vec(item) if **item == *output => {
                parts[target] = &pushed;
                ("append_output", "Appending the output to", Action::PushOutput)
            }
            _ => return None,
        };
        Some(InputTransform {
            name: self.name(kind, &[target]),
            kind: kind.into(),
            parents: Vec::new(),
            targets: vec![target],
            parameter: Parameter::Nothing,
            aim: Aim::Feedback(target),
            code: Code::Closure {
                parameters: format!("{}, #[output] $out", parameters.join(", ")),
                body: tuple(&parts),
            },
            words: format!("{words} `{name}`"),
            action,
        })
    }

    #[inline]
    fn name(self, kind: &str, targets: &[usize]) -> String {
        match (targets.len(), self.names.len()) {
            (_, 1) => kind.to_owned(),
            (2, 2) => format!("{kind}_both"),
            (some, all) if some == all => format!("{kind}_all"),
            _ => targets.iter().fold(kind.into(), |name, &at| format!("{name}_{}", self.word(at))),
        }
    }

    /// An argument's name, as part of another name.
    #[inline]
    fn word(self, index: usize) -> String {
        self.names[index].trim_start_matches("r#").trim_matches('_').to_lowercase()
    }

    #[inline]
    fn list(self, targets: &[usize]) -> String {
        let names: Vec<String> =
            targets.iter().map(|&at| format!("`{}`", self.names[at])).collect();
        names.join(" and ")
    }
}

#[inline]
pub(super) fn tuple(parts: &[&str]) -> String {
    match parts {
        [only] => (*only).to_owned(),
        _ => format!("({})", parts.join(", ")),
    }
}
