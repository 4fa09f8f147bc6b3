//! The transforms of a whole input: of each argument, of several together, and by the output.

use super::edits::{Edit, Parameter};
use super::field_edits::FieldSelection;
use super::value::{Number, Shape, Struct, Value};
use crate::choices::Rng;

pub(super) struct InputTransform {
    pub action: Action,
    /// The positions of the arguments that it changes.
    pub targets: Vec<usize>,
    /// The fields of those arguments, if it changes no more.
    pub fields: FieldSelection,
    pub parameter: Parameter,
    /// The type of number that all this is made of.
    number: Option<Number>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Edit(Edit),
    /// Adds the argument at this position, which leaves a remainder or a common divisor as it is.
    Add(usize),
    Swap,
    PassOutput,
    AppendOutput,
}

/// A template of the `transform` key.
pub(super) enum Code {
    Value(String),
    /// A closure that needs parentheses before a method is called on it.
    Closure(String),
    /// A closure over the arguments by name, whose body can be extended.
    Arguments {
        parameters: String,
        body: String,
    },
}

impl Action {
    #[inline]
    pub fn is_special_case_of(self, general: Self) -> bool {
        match (self, general) {
            (Self::Edit(edit), Self::Edit(general)) => edit.is_special_case_of(general),
            (Self::Add(_), Self::Edit(Edit::Shift)) => true,
            _ => false,
        }
    }

    #[inline]
    fn edit(self) -> Option<Edit> {
        if let Self::Edit(edit) = self { Some(edit) } else { None }
    }

    #[inline]
    pub fn is_period(self) -> bool {
        matches!(self, Self::Edit(Edit::Period(_) | Edit::FullTurn))
    }

    #[inline]
    pub fn needs_output(self) -> bool {
        matches!(self, Self::PassOutput | Self::AppendOutput)
    }
}

impl InputTransform {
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
        match self.action {
            _ if !self.fields.is_empty() => {
                for &target in &self.targets {
                    self.fields.apply(self.action.edit(), &mut input[target], k, rng)?;
                }
            }
            Action::Edit(edit) => {
                for &target in &self.targets {
                    edit.apply(&mut input[target], self.number, k, rng)?;
                }
            }
            Action::Add(_) => Edit::Shift.apply(&mut input[first], self.number, k, rng)?,
            Action::Swap => input.swap(first, self.targets[1]),
            Action::PassOutput => input[first] = output?,
            Action::AppendOutput => Edit::Append.apply(&mut input[first], None, &output?, rng)?,
        }
        Some(input)
    }

    /// The name of a test. `is_invariance` is whether that expects the output to stay.
    #[inline]
    pub fn name(&self, signature: Signature<'_>, is_invariance: bool) -> String {
        let (some, all) = (self.targets.len(), signature.names.len());
        let stem = match self.action {
            Action::Edit(edit @ (Edit::Prefix | Edit::Suffix | Edit::Prepend | Edit::Append))
                if some > 1 && self.fields.is_empty() =>
            {
                return format!("common_{}", edit.name());
            }
            Action::Edit(edit) => edit.name(),
            Action::Add(added) => format!("add_{}_to", signature.word(added)),
            Action::Swap if all == 2 && self.fields.is_empty() => return "swap_args".into(),
            Action::Swap => "swap".into(),
            Action::PassOutput if is_invariance => "idempotent".into(),
            Action::PassOutput => "involution".into(),
            Action::AppendOutput => "append_output".into(),
        };
        let words = self.fields.paths().map(|path| path.replace("r#", "").replace('.', "_"));
        let stem =
            words.fold(stem, |name, word| name + "_" + &word.trim_matches('_').to_lowercase());
        match (some, all) {
            (_, 1) => stem,
            (2, 2) => stem + "_both",
            _ if some == all => stem + "_all",
            _ => self.targets.iter().fold(stem, |name, &at| name + "_" + &signature.word(at)),
        }
    }

    /// The start of a sentence.
    #[inline]
    pub fn words(&self, signature: Signature<'_>) -> String {
        let what = signature.list(&self.targets, &self.fields);
        let shape = |target: usize| self.fields.shape().unwrap_or(&signature.shapes[target]);
        let is_plain = self.targets.iter().all(|&target| shape(target).is_copy());
        match self.action {
            Action::Edit(edit) if edit.is_arithmetic() && !is_plain => {
                edit.words(&format!("each number in {what}"), self.number)
            }
            Action::Edit(edit) => edit.words(&what, self.number),
            Action::Add(added) => format!("Adding `{}` to {what}", signature.names[added]),
            Action::Swap => format!("Exchanging {what}"),
            Action::PassOutput => format!("Passing the output as {what}"),
            Action::AppendOutput => format!("Appending the output to {what}"),
        }
    }

    #[inline]
    pub fn code(&self, Signature { names, .. }: Signature<'_>, output: Option<&Shape>) -> Code {
        let out = if output == Some(&Shape::Str) { "$out.to_string()" } else { "$out" };
        let (mut parameters, mut parts, first) = (names.to_vec(), names.to_vec(), self.targets[0]);
        let appended = format!("[{}, vec![{out}]].concat()", names[first]);
        match self.action {
            _ if !self.fields.is_empty() => return self.field_code(names),
            Action::Edit(edit) => return self.edit_code(edit, names.len()),
            Action::Add(_) => return self.edit_code(Edit::Shift, names.len()),
            Action::Swap if names.len() == 2 => return Code::Value("@swap_args()".into()),
            Action::Swap => parts.swap(first, self.targets[1]),
            Action::PassOutput => (parameters[first], parts[first]) = ("_", out),
            Action::AppendOutput => parts[first] = &appended,
        }
        parameters.extend(self.action.needs_output().then_some("#[output] $out"));
        Code::Arguments { parameters: parameters.join(", "), body: tuple(&parts) }
    }

    #[inline]
    fn field_code(&self, names: &[&str]) -> Code {
        let (mut parameters, mut body) =
            (Vec::from_iter(names.iter().map(|&it| it.to_owned())), String::new());
        for &target in &self.targets {
            parameters[target].insert_str(0, "mut ");
            body += &self.fields.statements(self.action.edit(), names[target]);
        }
        parameters.extend(body.contains("$rng").then(|| "#[rng] $rng".into()));
        Code::Arguments {
            parameters: parameters.join(", "),
            body: format!("{{ {body}{} }}", tuple(names)),
        }
    }

    #[inline]
    fn edit_code(&self, edit: Edit, arguments: usize) -> Code {
        let code = edit.code(self.number);
        if arguments == 1 && matches!(edit, Edit::Flip | Edit::Prepend) {
            return Code::Closure(code);
        }
        let mut parts = vec!["@identity()"; arguments];
        self.targets.iter().for_each(|&target| parts[target] = &code);
        Code::Value(tuple(&parts))
    }
}

/// The arguments of a function.
#[derive(Clone, Copy)]
pub(super) struct Signature<'a> {
    pub names: &'a [&'a str],
    pub shapes: &'a [Shape],
    /// That of the function's module, with `::` at its end.
    pub path: &'a str,
}

impl Signature<'_> {
    /// `output` is the shape of an output that may be fed back.
    #[inline]
    pub fn transforms(self, output: Option<&Shape>) -> Vec<InputTransform> {
        let output = output.map(|shape| if *shape == Shape::Str { &Shape::String } else { shape });
        let mut transforms = Vec::new();
        let mut add = |action, targets: Vec<usize>| {
            let number = self.shapes[targets[0]].number();
            let parameter = match (action, number) {
                (Action::Edit(edit), _) => edit.parameter(number),
                (Action::Add(added), Some(number)) => Parameter::Argument(added, number),
                _ => Parameter::Nothing,
            };
            transforms.push(InputTransform {
                action,
                targets,
                fields: FieldSelection::default(),
                parameter,
                number,
            });
        };
        for (first, shape) in self.shapes.iter().enumerate() {
            for second in (0..self.shapes.len()).filter(|&second| self.shapes[second] == *shape) {
                if first < second {
                    add(Action::Swap, vec![first, second]);
                }
                if first != second && matches!(shape, Shape::Number(_)) {
                    add(Action::Add(second), vec![first]);
                }
            }
            if output == Some(shape) {
                add(Action::PassOutput, vec![first]);
            } else if matches!(shape, Shape::Vec(item) if output == Some(item)) {
                add(Action::AppendOutput, vec![first]);
            }
        }
        let fitting: Vec<Vec<Edit>> = self.shapes.iter().map(Edit::all_for).collect();
        for (index, own) in fitting.iter().enumerate() {
            for edit in own {
                let is_peer = |&peer: &usize| {
                    self.shapes[peer].number() == self.shapes[index].number()
                        && fitting[peer].contains(edit)
                };
                let peers: Vec<usize> = (0..fitting.len()).filter(is_peer).collect();
                if peers.len() > 1 && peers[0] == index {
                    add(Action::Edit(*edit), peers);
                }
                add(Action::Edit(*edit), vec![index]);
            }
        }
        let of_fields = self.field_transforms().into_iter();
        transforms.extend(of_fields.filter(|it| it.fields.is_visible(self.path)));
        transforms
    }

    /// Of each struct, and of all of one type together.
    #[inline]
    fn field_transforms(self) -> Vec<InputTransform> {
        let mut transforms = Vec::new();
        for (index, shape) in self.shapes.iter().enumerate() {
            let Shape::Struct(Struct { fields, .. }) = shape else { continue };
            let peers =
                Vec::from_iter((0..self.shapes.len()).filter(|&peer| self.shapes[peer] == *shape));
            let together = (peers.len() > 1 && peers[0] == index).then_some(peers);
            for targets in together.into_iter().chain([vec![index]]) {
                transforms.extend(FieldSelection::all_for(fields).into_iter().map(
                    |(edit, fields)| {
                        let number = fields.shape().and_then(Shape::number);
                        let parameter =
                            edit.map_or(Parameter::Nothing, |edit| edit.parameter(number));
                        let action = edit.map_or(Action::Swap, Action::Edit);
                        InputTransform {
                            action,
                            targets: targets.clone(),
                            fields,
                            parameter,
                            number,
                        }
                    },
                ));
            }
        }
        transforms
    }

    /// What picks an argument out of an input.
    #[inline]
    pub fn field(self, index: usize) -> String {
        if self.names.len() == 1 { String::new() } else { format!(".{index}") }
    }

    /// An argument's name, as part of another name.
    #[inline]
    fn word(self, index: usize) -> String {
        self.names[index].trim_start_matches("r#").trim_matches('_').to_lowercase()
    }

    #[inline]
    fn list(self, targets: &[usize], fields: &FieldSelection) -> String {
        let mut names = Vec::new();
        for name in targets.iter().map(|&at| self.names[at]) {
            names.extend(fields.is_empty().then(|| format!("`{name}`")));
            names.extend(fields.paths().map(|path| format!("`{name}.{path}`")));
        }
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
