//! What a collection says of itself agrees with its items.

use super::subject::or_skip;
use super::{Draft, Subject};
use crate::api::Type;
use crate::calls::{Call, receiver};
use crate::values::{is_iterator, is_plain};

/// The methods that add one item, in the order of preference.
const INSERTIONS: [&str; 6] = ["push", "push_back", "push_field", "append", "insert", "add"];

/// The names of an operation, and the same on two `BTreeSet`s.
const SET_OPERATIONS: [(&[&str], &str); 7] = [
    (&["union", "union_with", "bitor", "bitor_assign"], "&x | &y"),
    (&["intersection", "intersect_with", "bitand", "bitand_assign"], "&x & &y"),
    (&["difference", "difference_with", "sub", "sub_assign"], "&x - &y"),
    (&["symmetric_difference", "symmetric_difference_with", "bitxor", "bitxor_assign"], "&x ^ &y"),
    (&["is_subset"], "x.is_subset(&y)"),
    (&["is_superset"], "x.is_superset(&y)"),
    (&["is_disjoint"], "x.is_disjoint(&y)"),
];

/// A method of this name that lends an iterator, with the type of its items.
fn iteration<'a>(subject: &Subject<'a>, ty: &Type, name: &str) -> Option<(&'a Call, Type)> {
    let call = subject.method(ty, name, 0).filter(|it| matches!(it.input(0), Type::Shared(_)))?;
    Some((
        call,
        subject
            .api
            .associated(&call.output, "Item")
            .filter(|_| is_iterator(subject.api, &call.output))?,
    ))
}

/// The code of the items of a value.
fn items(subject: &Subject<'_>, iter: &Call, value: &str) -> String {
    format!("finite({})", or_skip(&format!("list({})", subject.code(iter, &[value]))))
}

fn counted(subject: &Subject<'_>, count: &Call, iter: &Call) -> Draft {
    let draft = Draft::about(&count.owner, &[count, iter])
        .values(&["a"], &count.owner)
        .then("let a = a();");
    let draft = draft.then(format!("let count = {}.len();", items(subject, iter, "a")));
    draft.then(format!("assert_eq!({} as usize, count);", subject.strict(count, &["a"])))
}

fn length<'a>(subject: &Subject<'a>, ty: &Type) -> Option<&'a Call> {
    subject.method(ty, "len", 0).filter(|it| it.output.is_integer() && it.std_trait().is_none())
}

pub fn len(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty: &&Type| {
        Some(counted(subject, length(subject, ty)?, iteration(subject, ty, "iter")?.0))
    };
    subject.types.iter().filter_map(law).collect()
}

pub fn is_empty(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty: &&Type| {
        let calls = [subject.method(ty, "is_empty", 0)?, length(subject, ty)?];
        let [is_empty, len] = calls.map(|call| subject.strict(call, &["a"]));
        let draft = Draft::about(ty, &calls).values(&["a"], ty).then("let a = a();");
        Some(draft.then(format!("assert_eq!({is_empty}, {len} == 0);")))
    };
    subject.types.iter().filter_map(law).collect()
}

pub fn count(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let plural =
            ["len_", "count_", "num_"].iter().find_map(|start| call.name.strip_prefix(start));
        let noun =
            call.name.strip_suffix("_count").or(plural.and_then(|it| it.strip_suffix('s')))?;
        (call.has_receiver() && call.inputs.len() == 1 && call.output.is_integer()).then_some(())?;
        let names = ["s", "_indices", "_references"].map(|end| format!("{noun}{end}"));
        let (iter, _) = names.iter().find_map(|name| iteration(subject, &call.owner, name))?;
        Some(counted(subject, call, iter).topic(&call.name))
    };
    subject.calls.iter().filter_map(law).collect()
}

pub fn contains(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty: &Type, (name, source): (&str, &str)| {
        let (call, (iter, item)) = (subject.method(ty, name, 1)?, iteration(subject, ty, source)?);
        let sought = subject.drawn(call, 1);
        (call.output.is("bool")
            && *item.peeled() == sought
            && matches!(sought, Type::Primitive(_)))
        .then_some(())?;
        let found = if item == sought { "contains(&b())" } else { "contains(&&b())" };
        let draft =
            Draft::about(ty, &[call, iter]).topic(name).values(&["a"], ty).values(&["b"], &sought);
        let (contains, items) = (subject.strict(call, &["a", "b()"]), items(subject, iter, "a"));
        Some(draft.then("let a = a();").then(format!("assert_eq!({contains}, {items}.{found});")))
    };
    let pairs = [("contains", "iter"), ("contains_key", "keys")];
    subject.types.iter().flat_map(|ty| pairs.map(|pair| law(ty, pair))).flatten().collect()
}

pub fn collect(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let empty =
            ["new", "default"].iter().find_map(|name| subject.constructor(&call.owner, name))?;
        let draft = Draft::about(&call.owner, &[call])
            .then(format!("let mut second = {};", empty.code(&[])));
        let draft = inserting(subject, draft, call.input(0))?;
        Some(draft.same_answers(&subject.strict(call, &["items()"]), "second"))
    };
    subject
        .calls
        .iter()
        .filter(|call| call.is_of("FromIterator") && call.owner.is_own())
        .filter_map(law)
        .collect()
}

pub fn extend(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let draft = Draft::about(&call.owner, &[call]).values(&["a"], &call.owner);
        let draft = inserting(
            subject,
            draft.then("let (mut first, mut second) = (a(), a());"),
            call.input(1),
        )?;
        Some(
            draft
                .then(format!("{};", subject.strict(call, &["first", "items()"])))
                .same_answers("first", "second"),
        )
    };
    let extends =
        |call: &&Call| call.is_of("Extend") && call.name == "extend" && call.owner.is_own();
    subject.calls.iter().filter(extends).filter_map(law).collect()
}

/// Takes `items`, and inserts them into `second` one by one.
fn inserting(subject: &Subject<'_>, mut draft: Draft, vector: &Type) -> Option<Draft> {
    let item = vector.parts().first()?;
    let (pattern, parts, values) = match item {
        Type::Tuple(pair) if pair.len() == 2 => {
            ("(key, item)", &pair[..], &["second", "key", "item"][..])
        }
        _ => ("item", std::slice::from_ref(item), &["second", "item"][..]),
    };
    let fits = |call: &&Call| {
        call.changes_receiver() && call.inputs[1..].iter().map(|(_, ty)| ty).eq(parts)
    };
    let insert = INSERTIONS
        .iter()
        .filter_map(|name| subject.method(&draft.ty, name, parts.len()))
        .find(fits)?;
    let mut arguments = Vec::from_iter(values.iter().map(|&value| value.to_owned()));
    arguments[0] = "&mut second".into();
    // An error means that the item was refused.
    let is_fallible = insert.output.as_std().is_some_and(|(name, _)| name == "Result");
    let code = insert.code(&arguments);
    let code =
        if is_fallible { format!("assert!({code}.is_ok());") } else { format!("let _ = {code};") };
    draft.items.push(insert.name.clone());
    Some(
        draft
            .values(&["items"], vector)
            .then(format!("or_skip(|| for {pattern} in items() {{ {code} }});")),
    )
}

pub fn set_operation(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let (ty, (_, expected)) =
            (&call.owner, SET_OPERATIONS.iter().find(|(names, _)| names.contains(&&*call.name))?);
        let (iter, item) = iteration(subject, ty, "iter")?;
        let is_set =
            subject.method(ty, "contains", 1).and(subject.method(ty, "insert", 1)).is_some();
        let is_of_numbers =
            is_plain(&item) && item.peeled().parts().is_empty() && !item.peeled().is("bool");
        let is_renamed =
            call.name == "difference" && call.docs.contains("the symmetric difference");
        (is_set
            && !is_renamed
            && is_of_numbers
            && call.has_receiver()
            && call.inputs.len() == 2
            && call.input(1).peeled() == ty)
            .then_some(())?;

        let set = |items: String| {
            format!("std::collections::BTreeSet::from_iter({items}.iter().map(show))")
        };
        let draft = Draft::about(ty, &[call, iter])
            .topic(&call.sign().unwrap_or(call.name.clone()))
            .values(&["a", "b"], ty);
        let draft = draft.then("let (mut first, mut second) = (a(), b());");
        let draft = draft.then(format!("let x = {};", set(items(subject, iter, "first"))));
        let draft = draft.then(format!("let y = {};", set(items(subject, iter, "second"))));
        let draft =
            draft.then(format!("let result = {};", subject.strict(call, &["first", "second"])));
        let actual = match &call.output {
            _ if call.changes_receiver() => set(items(subject, iter, "first")),
            output if output == ty => set(items(subject, iter, "result")),
            output if is_iterator(subject.api, output) => {
                set(format!("finite(list({}))", receiver("result")))
            }
            output => output.is("bool").then(|| "result".into())?,
        };
        Some(draft.then(format!("assert_eq!({actual}, {expected});")))
    };
    subject.calls.iter().filter_map(law).collect()
}
