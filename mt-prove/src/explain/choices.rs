//! Writes the choices that make a test draw a case, in the text form of `mt-core`.

use std::collections::BTreeMap;

use crate::machine::{Choice, Record};
use crate::terms::Model;

pub(crate) fn choices(record: &Record<'_>, model: &Model<'_>) -> String {
    // A draw that is made again stands at the same position.
    let made = record.draws.iter().filter(|draw| model.holds(draw.when));
    let tree: BTreeMap<_, _> = made.map(|draw| (&draw.position[..], draw.choice)).collect();
    texts(&tree, &[], model).join(" ")
}

/// Those of the choices directly below a position.
fn texts(tree: &BTreeMap<&[usize], Choice>, parent: &[usize], model: &Model<'_>) -> Vec<String> {
    let positions = (0..).map(|child| [parent, &[child]].concat());
    let children = positions.map_while(|position| Some((*tree.get(&position[..])?, position)));
    let text = |(choice, position): (Choice, Vec<usize>)| match choice {
        Choice::Integer { value, .. } => model.value(value).to_string(),
        Choice::Nest(bracket) => match (bracket, &texts(tree, &position, model)[..]) {
            (b'[', items) => format!("[{}]", items.join(" ")),
            (b'<', order) => format!("<{}>", order.join(" ")),
            // A group of one choice is that choice, unless that is itself a group.
            (_, [only]) if !only.starts_with('(') => only.clone(),
            (_, parts) => format!("({})", parts.join(" ")),
        },
    };
    children.map(text).collect()
}
