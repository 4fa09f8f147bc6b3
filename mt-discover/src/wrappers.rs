//! Functions that stand in for the crate's own, so that `suggest` can search those.

use crate::api::{Api, Form, Type};
use crate::calls::Call;
use crate::values::{is_plain, parameter_names};

/// A search takes some seconds.
const MOST_INPUTS: usize = 4;

pub struct Wrapper {
    /// The crate's function, for the report.
    pub item: String,
    pub name: String,
    /// Without its attribute.
    pub code: String,
}

/// For each function whose arguments `any()` can make.
pub fn wrappers(api: &Api, calls: &[Call]) -> Vec<Wrapper> {
    let can_make = |ty: &Type| {
        !matches!(ty, Type::Mutable(_))
            && (is_plain(ty) || (ty.peeled().is_own() && api.has(ty.peeled(), "Generate")))
    };
    let searched = calls.iter().filter(|call| {
        let is_function = matches!(call.form, Form::Free(_) | Form::Associated | Form::Method)
            && call.of.is_none();
        let has_answer = call.output != Type::UNIT
            && !call.output.borrows()
            && is_plain(call.output.unwrapped());
        is_function
            && has_answer
            && (1..=MOST_INPUTS).contains(&call.inputs.len())
            && call.inputs.iter().all(|(_, ty)| can_make(ty))
    });
    let wrapper = |(place, call): (usize, &Call)| {
        let mut names = parameter_names(call);
        for (name, (own, _)) in names.iter_mut().zip(&call.inputs) {
            if own.len() == 1 && own != "_" {
                name.clone_from(own);
            }
        }
        let parameters =
            names.iter().zip(&call.inputs).map(|(name, (_, ty))| format!("{name}: {}", ty.label()));
        let (name, parameters) =
            (format!("function_{place}"), Vec::from_iter(parameters).join(", "));
        let code =
            format!("fn {name}({parameters}) -> {} {{ {} }}", call.output, call.code(&names));
        Wrapper { item: call.label(), name, code }
    };
    searched.enumerate().map(wrapper).collect()
}
