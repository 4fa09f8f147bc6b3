//! JSON documents as inputs and outputs.
//!
//! A place in a document is a [JSON pointer](https://www.rfc-editor.org/rfc/rfc6901), such as
//! `/items/0/id`, in which `*` stands for every item or field. Whatever takes a pointer
//! panics if that is malformed.
//!
//! ```test_harness
//! use mt_core::metamorphic;
//! use mt_domains::json::{Json, permute_at, set};
//! use serde_json::json;
//!
//! #[metamorphic(defaults, input = none(), sources = [Json(json!({"tags": ["b", "a", "c"], "limit": 9}))],
//!     observe = |answer| answer.items("/tags"))]
//! #[metamorphic(transform = permute_at("/tags"))]
//! #[metamorphic(transform = set("/limit", 0..3), relation = subset())]
//! fn first_tags(request: &Json) -> Json {
//!     let mut tags = Vec::from_iter(request.items("/tags").iter().map(Json::to_string));
//!     tags.sort();
//!     tags.truncate(request["limit"].as_u64().unwrap() as usize);
//!     Json(json!({"tags": tags}))
//! }
//! ```

use std::fmt;
use std::ops::Deref;

use mt_core::prelude::*;
use serde_json::Value;

/// A `serde_json::Value` that reports show as JSON.
#[derive(Clone, Default, PartialEq, Eq, Hash, Generate)]
pub struct Json(pub Value);

impl Json {
    /// The document without what is at these places, such as ids and times. One that is not there
    /// is passed over.
    ///
    /// ```
    /// # use {mt_domains::json::Json, serde_json::json};
    /// let answer = Json(json!({"at": 17, "items": [{"id": 1, "term": "ash"}]}));
    /// assert_eq!(format!("{:?}", answer.without(&["/at", "/items/*/id"])), r#"{"items":[{"term":"ash"}]}"#);
    /// ```
    #[must_use]
    #[track_caller]
    pub fn without(mut self, pointers: &[&str]) -> Self {
        let mut places = Vec::new();
        for pointer in pointers {
            let (mut steps, last) = split(pointer);
            steps.push(last);
            places.push(steps);
        }
        prune(&mut self.0, &Vec::from_iter(places.iter().map(Vec::as_slice)));
        self
    }

    /// The items of the arrays at a place, for `subset()`, `partition()` and their kin.
    ///
    /// # Panics
    ///
    /// If there is no array, since no items would satisfy any of those.
    #[track_caller]
    pub fn items(&self, pointer: &str) -> Vec<Self> {
        let (steps, mut all, mut has_array) = (steps(pointer), Vec::new(), false);
        let reached = visit(&mut self.0.clone(), &steps, &mut |value| {
            if let Value::Array(items) = value.take() {
                has_array = true;
                all.extend(items.into_iter().map(Self));
            }
        });
        assert!(
            has_array || reached == Reached::Nothing,
            "there is no array at `{pointer}` in {self}"
        );
        all
    }
}

impl Deref for Json {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl From<Value> for Json {
    fn from(value: Value) -> Self {
        Self(value)
    }
}

impl<'de> serde::Deserialize<'de> for Json {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self)
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// Applies a transform to each value at a place. A document that has none stays as it is.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::json::{Json, edit}, serde_json::json};
/// let wrap = edit("/*/n", Transform::new(|n, _| json!([n])));
/// let edited = from_fn(|rng| wrap.apply(Json(json!([{"n": 1}, {}])), rng)).samples(1).next();
/// assert_eq!(edited.unwrap().0, json!([{"n": [1]}, {}]));
/// ```
#[track_caller]
pub fn edit(pointer: &str, change: Transform<Value>) -> Transform<Json> {
    at(steps(pointer), change)
}

/// Puts a drawn value at a place. A field that is missing from its object is added.
#[track_caller]
pub fn set(pointer: &str, values: impl Generator<Value: Into<Value>> + 'static) -> Transform<Json> {
    let (parent, last) = split(pointer);
    at(
        parent,
        Transform::new(move |mut parent: Value, rng| {
            if let Some(fields) = parent.as_object_mut().filter(|_| last != "*") {
                fields.entry(&last).or_insert(Value::Null);
            }
            visit(&mut parent, std::slice::from_ref(&last), &mut |value| {
                *value = rng.draw(&values).into()
            });
            parent
        }),
    )
}

/// Removes what is at a place.
///
/// ```
/// # use {mt_core::prelude::*, mt_domains::json::{Json, remove}, serde_json::json};
/// let request = Json(json!({"term": "ash", "limit": 9}));
/// let edited = from_fn(|rng| remove("/limit").apply(request.clone(), rng)).samples(1).next();
/// assert_eq!(edited.unwrap().0, json!({"term": "ash"}));
/// ```
#[track_caller]
pub fn remove(pointer: &str) -> Transform<Json> {
    // A bad pointer is refused now, and not in a case.
    split(pointer);
    let pointer = pointer.to_owned();
    Transform::new(move |document: Json, _| document.without(&[&pointer]))
}

/// Permutes the arrays at a place.
#[track_caller]
pub fn permute_at(pointer: &str) -> Transform<Json> {
    edit(
        pointer,
        Transform::new(|value, rng| match value {
            Value::Array(items) => Value::Array(permute().apply(items, rng)),
            other => other,
        }),
    )
}

fn at(steps: Vec<String>, change: Transform<Value>) -> Transform<Json> {
    Transform::new(move |mut document: Json, rng| {
        visit(&mut document.0, &steps, &mut |value| *value = change.apply(value.take(), rng));
        document
    })
}

#[track_caller]
fn steps(pointer: &str) -> Vec<String> {
    assert!(
        pointer.is_empty() || pointer.starts_with('/'),
        "`{pointer}` is no JSON pointer; write `/{pointer}`"
    );
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect()
}

/// The steps to the parent, and the last.
#[track_caller]
fn split(pointer: &str) -> (Vec<String>, String) {
    let mut steps = steps(pointer);
    let last =
        steps.pop().expect("the pointer names a field or an item, and not the whole document");
    (steps, last)
}

/// Removes all the `places` at once, so that the removal of one item does not renumber another.
fn prune(value: &mut Value, places: &[&[String]]) {
    let keeps = |key: &str, child: &mut Value| {
        let inner = places.iter().filter(|steps| steps[0] == "*" || steps[0] == key);
        let inner = Vec::from_iter(inner.map(|steps| &steps[1..]));
        let is_kept = inner.iter().all(|steps| !steps.is_empty());
        if is_kept && !inner.is_empty() {
            prune(child, &inner);
        }
        is_kept
    };
    match value {
        Value::Object(fields) => fields.retain(|key, field| keeps(key, field)),
        Value::Array(items) => {
            let mut index = 0..;
            items.retain_mut(|item| {
                index.next().is_some_and(|at: usize| keeps(&at.to_string(), item))
            });
        }
        _ => {}
    }
}

/// From the least telling.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reached {
    /// A `*` had nothing to stand for.
    Nothing,
    DeadEnd,
    Values,
}

fn visit(value: &mut Value, steps: &[String], action: &mut dyn FnMut(&mut Value)) -> Reached {
    let Some((step, rest)) = steps.split_first() else {
        action(value);
        return Reached::Values;
    };
    let next: Vec<&mut Value> = match (value, step.as_str()) {
        (Value::Array(items), "*") if items.is_empty() => return Reached::Nothing,
        (Value::Object(fields), "*") if fields.is_empty() => return Reached::Nothing,
        (Value::Array(items), "*") => items.iter_mut().collect(),
        (Value::Object(fields), "*") => fields.values_mut().collect(),
        (Value::Array(items), _) => {
            step.parse().ok().and_then(|place: usize| items.get_mut(place)).into_iter().collect()
        }
        (Value::Object(fields), _) => fields.get_mut(step).into_iter().collect(),
        _ => Vec::new(),
    };
    next.into_iter().map(|value| visit(value, rest, action)).max().unwrap_or(Reached::DeadEnd)
}
