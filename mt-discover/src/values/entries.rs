//! One line of a type's table: a call, with the arguments to draw for it.

use super::passing::{drawn, invoke, parameter_names};
use crate::api::{Api, Form, Type};
use crate::calls::{Call, unwrapping};

/// Words in a name, by which a function says that it allocates as much as it is asked to.
const ALLOCATING: [&str; 6] = ["capacity", "reserve", "resize", "grow", "zeros", "elem"];

/// As in the support code, which says what each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Start,
    Convert,
    Step,
    Change,
    Rebuild,
    Query,
    Finish,
}

/// How large the numbers and texts among arguments may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Small,
    Medium,
    Large,
}

#[derive(Clone)]
pub struct Entry {
    pub kind: Kind,
    pub size: Size,
    /// Without `value`.
    pub parameters: Vec<(String, Type)>,
    pub code: String,
    /// For the report.
    pub item: String,
}

impl Entry {
    /// One that the API does not declare.
    pub fn written(kind: Kind, parameters: Vec<(String, Type)>, code: String) -> Self {
        Self { kind, size: Size::Large, parameters, item: code.clone(), code }
    }

    /// A call that makes a value. What that borrows must last.
    pub fn start(api: &Api, call: &Call) -> Self {
        let entry = Self::new(api, call, Kind::Start, call.output.unwrapped().borrows());
        // Public fields of something that is parsed have ranges, which only the parser checks.
        let has_ranges = matches!(call.form, Form::Literal { is_variant: false, .. })
            && api.has(&call.owner, "FromStr");
        let size = if has_ranges { Size::Small } else { entry.size };
        Self { code: unwrapping(api, &call.output, &entry.code), size, ..entry }
    }

    /// A call on `value`.
    pub fn method(api: &Api, call: &Call, kind: Kind) -> Self {
        Self::new(api, call, kind, call.owner.borrows())
    }

    fn new(api: &Api, call: &Call, kind: Kind, is_lasting: bool) -> Self {
        let (mut names, receivers) = (parameter_names(call), usize::from(kind != Kind::Start));
        names[..receivers].fill("value".into());
        let types = call.inputs.iter().map(|(_, ty)| drawn(api, ty, is_lasting));
        Self {
            kind,
            size: if call.has_word(&ALLOCATING) { Size::Medium } else { Size::Large },
            code: invoke(api, call, &names, is_lasting.then_some(receivers)),
            parameters: names.into_iter().zip(types).skip(receivers).collect(),
            item: call.label(),
        }
    }

    /// As the macro of the support code takes it.
    pub fn source(&self, size: Size) -> String {
        let value = (self.kind > Kind::Convert).then(|| "value".to_owned());
        let parameters = self.parameters.iter().map(|(name, ty)| format!("{name}: {ty}"));
        let parameters = Vec::from_iter(value.into_iter().chain(parameters)).join(", ");
        format!("call!({:?}, {size:?}, |{parameters}| {}),", self.kind, self.code)
    }
}

impl Size {
    pub fn smaller(self) -> Option<Self> {
        [Self::Medium, Self::Small].into_iter().find(|&size| size < self)
    }
}
