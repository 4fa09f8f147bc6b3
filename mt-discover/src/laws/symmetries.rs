//! The symmetries that the names of geometry and arithmetic promise.

use super::subject::{agreement, or_skip};
use super::{Draft, Subject};
use crate::api::Type;
use crate::calls::Call;
use crate::values::{is_iterator, view};

const SYMMETRIC: [&str; 12] = [
    "abs_diff",
    "distance",
    "distance_squared",
    "dot",
    "gcd",
    "intersect",
    "intersection",
    "intersects",
    "is_disjoint",
    "lcm",
    "overlaps",
    "squared_distance",
];

pub fn floor_and_ceil(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty: &Type| {
        let method = |name| subject.method(ty, name, 0).filter(|call| call.output == *ty);
        let (floor, ceil) = (method("floor")?, method("ceil")?);
        let rounded = |call, value: &str| or_skip(&subject.code(call, &[value]));
        let mut draft = Draft::about(ty, &[floor, ceil])
            .values(&["a"], ty)
            .then("assume(a() == a());")
            .then(format!(
                "let (low, high) = ({}, {});",
                rounded(floor, "a()"),
                rounded(ceil, "a()")
            ))
            .then_if(subject.api.has(ty, "PartialOrd"), "assert!(low <= a() && a() <= high);")
            .then(format!("assert_eq!({}, low);", rounded(ceil, &subject.code(floor, &["a()"]))));
        if let Some(neg) = method("neg") {
            let mirrored = rounded(floor, &format!("({})", subject.code(neg, &["a()"])));
            draft = draft.then(format!("assert_eq!({mirrored}, {});", rounded(neg, "high")));
        }
        Some(draft)
    };
    subject.types_with(&["PartialEq", "Debug"]).filter_map(law).collect()
}

pub fn symmetric(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let is_named = SYMMETRIC.contains(&&*call.name)
            || (call.name.ends_with("_distance") && !call.name.contains("signed"));
        let is_signed = call.docs.contains("signed") || call.docs.contains("negative");
        let is_pair = call.inputs.len() == 2
            && subject.drawn(call, 0) == subject.drawn(call, 1)
            && !call.changes_receiver();
        // A product of matrices is also called `dot`.
        let is_product = call.name == "dot"
            && (!matches!(call.output, Type::Primitive(_)) || call.docs.contains("matri"));
        // It keeps the values of one side.
        let is_of_maps =
            call.name == "intersection" && subject.method(&call.owner, "keys", 0).is_some();
        (is_named && is_pair && !is_signed && !is_product && !is_of_maps).then_some(())?;
        let side = |values: [&str; 2]| {
            view(
                subject.api,
                &call.output,
                &subject.code(call, &values),
                !is_iterator(subject.api, &call.output),
            )
        };
        let statement = agreement(&[call], &side(["a()", "b()"])?, &side(["b()", "a()"])?);
        Some(
            Draft::about(&call.owner, &[call])
                .topic(&call.name)
                .values(&["a", "b"], &subject.drawn(call, 0))
                .then(statement),
        )
    };
    subject.calls.iter().filter_map(law).collect()
}
