//! Writes the choices that make a test draw a case, in the text form of `mt-core`.

use num_bigint::BigInt;

use crate::machine::{Draw, Record};
use crate::terms::Model;

/// A group or a list that is still open, with the text of its parts.
type Open = (bool, Vec<String>);

pub(super) fn choices(record: &Record, model: &Model<'_>) -> String {
    let mut open: Vec<Open> = vec![(false, Vec::new())];
    for (_, draw) in record.draws.iter().filter(|(when, _)| model.holds(*when)) {
        let words = match draw {
            Draw::Group | Draw::List => {
                open.push((matches!(draw, Draw::List), Vec::new()));
                continue;
            }
            Draw::Close => vec![close(&mut open)],
            Draw::Integer(value) => vec![model.value(*value).to_string()],
            Draw::Wide(value, ends) => {
                halves(model.value(*value), ends.map(|end| model.value(end)))
            }
            Draw::Permutation(order) => {
                let order: Vec<String> = order.iter().map(usize::to_string).collect();
                vec![format!("<{}>", order.join(" "))]
            }
        };
        open.last_mut().expect("the outermost is never closed").1.extend(words);
    }
    open.swap_remove(0).1.join(" ")
}

/// A group of one choice is that choice, unless that is itself a group.
fn close(open: &mut Vec<Open>) -> String {
    let (is_list, parts) = open.pop().expect("only what is open is closed");
    match &parts[..] {
        _ if is_list => format!("[{}]", parts.join(" ")),
        [only] if !only.starts_with('(') => only.clone(),
        _ => format!("({})", parts.join(" ")),
    }
}

/// A `u128` is an offset into a half of its type, after a choice of half if its range has both.
fn halves(value: BigInt, [first, last]: [BigInt; 2]) -> Vec<String> {
    let half = BigInt::from(1) << 127;
    let which = (first < half && half <= last).then(|| &value / &half);
    which.into_iter().chain([value % half]).map(|choice: BigInt| choice.to_string()).collect()
}
