//! The other forms of an operator agree with it.

use super::subject::agreement;
use super::{Draft, Subject};
use crate::api::Type;
use crate::calls::{Call, OPERATORS, receiver};

/// A draft with the operands `a` and `b`, about the one that is the crate's.
fn operands(subject: &Subject<'_>, calls: &[&Call]) -> Draft {
    let [left, right] = [0, 1].map(|place| subject.drawn(calls[0], place));
    let draft = Draft::about(if left.peeled().is_own() { &left } else { &right }, calls);
    if left == right {
        draft.values(&["a", "b"], &left)
    } else {
        draft.values(&["a"], &left).values(&["b"], &right)
    }
}

/// The calls of this name whose inputs are those of `call` but for references, owned ones first.
fn forms<'a>(subject: &Subject<'a>, call: &Call, name: &str) -> Vec<&'a Call> {
    let drawn = |call: &Call| {
        Vec::from_iter((0..call.inputs.len()).map(|place| subject.drawn(call, place)))
    };
    let mut forms = Vec::from_iter(
        subject.calls_of(&call.owner).filter(|it| it.name == name && drawn(it) == drawn(call)),
    );
    forms.sort_by_key(|it| {
        (it.std_trait().is_none(), it.inputs.iter().filter(|(_, ty)| ty.peeled() != ty).count())
    });
    forms
}

pub fn assign(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let sign = call.sign()?;
        let plain = forms(subject, call, call.name.strip_suffix("_assign")?);
        let plain = plain.into_iter().find(|it| it.sign().is_some() && it.output == call.owner)?;
        let own = forms(subject, call, &call.name);
        (std::ptr::eq(own[0], call) && subject.can_compare(&call.owner)).then_some(())?;
        let mut draft = operands(subject, &[call, plain]).topic(&sign);
        for form in own {
            let assigned = format!(
                "{{ let mut value = a(); {}; value }}",
                subject.code(form, &["value", "b()"])
            );
            draft = draft.then(agreement(
                &[form, plain],
                &assigned,
                &subject.code(plain, &["a()", "b()"]),
            ));
        }
        Some(draft)
    };
    subject.calls.iter().filter_map(law).collect()
}

pub fn borrowed(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let sign = call.sign().filter(|sign| !sign.ends_with('='))?;
        let mut forms = forms(subject, call, &call.name);
        forms.retain(|it| it.sign().is_some() && it.output == call.output);
        let (&owned, others) = forms.split_first()?;
        (std::ptr::eq(owned, call) && !others.is_empty() && subject.can_compare(&call.output))
            .then_some(())?;
        let code = |form| subject.code(form, &["a()", "b()"]);
        let add =
            |draft: Draft, &form| draft.then(agreement(&[form, owned], &code(form), &code(owned)));
        Some(others.iter().fold(operands(subject, &[call]).topic(&sign), add))
    };
    subject.calls.iter().filter_map(law).collect()
}

pub fn sum(subject: &Subject<'_>) -> Vec<Draft> {
    folds(subject, "Sum", "Add")
}

pub fn product(subject: &Subject<'_>) -> Vec<Draft> {
    folds(subject, "Product", "Mul")
}

/// Of two items, since the order in which more are rounded is open.
fn folds(subject: &Subject<'_>, fold: &str, operator: &str) -> Vec<Draft> {
    let law = |call: &Call| {
        let (ty, name) = (&call.owner, &call.name);
        let item = call.input(0).parts().first().filter(|item| item.peeled() == ty)?;
        let is_closed =
            |it: &&Call| it.is_of(operator) && it.input(1).peeled() == ty && it.output == *ty;
        let plain = subject.calls_of(ty).find(is_closed).filter(|_| subject.can_compare(ty))?;
        let items = if item == ty { "into_iter" } else { "iter" };
        let folded = format!("vec![a(), b()].{items}().{name}::<{ty}>()");
        let statement = agreement(&[call, plain], &folded, &subject.code(plain, &["a()", "b()"]));
        // A fold starts from 0 or 1, and an infinite part times 0 is NaN.
        let is_finite = "assume(!show((a(), b())).contains(\"inf\"));";
        let draft = Draft::about(ty, &[call, plain]).values(&["a", "b"], ty);
        Some(draft.then_if(fold == "Product", is_finite).then(statement))
    };
    subject.calls.iter().filter(|call| call.is_of(fold)).filter_map(law).collect()
}

pub fn checked(subject: &Subject<'_>) -> Vec<Draft> {
    let law =
        |call: &Call| {
            let (name, result) = (call.name.strip_prefix("checked_")?, call.output.success()?);
            let is_operator = OPERATORS.iter().any(|(_, method, _)| *method == name);
            let plain = forms(subject, call, name).into_iter().find(|it| it.output == *result);
            let plain = plain
                .filter(|it| subject.can_compare(result) && (it.sign().is_some() || !is_operator));
            let draft = Draft::about(&call.owner, &Vec::from_iter([call].into_iter().chain(plain)));
            let (draft, values) = draft.topic(&call.name).arguments(subject, call, 0, false);
            let checked = subject.strict(call, &values);
            let Some(plain) = plain else { return Some(draft.then(format!("let _ = {checked};"))) };
            let is_option = call.output.as_std().is_some_and(|(name, _)| name == "Option");
            let checked = if is_option { checked } else { format!("{}.ok()", receiver(&checked)) };
            let plain = subject.strict(plain, &values);
            Some(draft.then(format!(
                "if let Some(checked) = {checked} {{ assert_same(checked, {plain}); }}"
            )))
        };
    subject
        .calls
        .iter()
        .filter(|call| call.owner == Type::UNIT || call.owner.peeled().is_own())
        .filter_map(law)
        .collect()
}
