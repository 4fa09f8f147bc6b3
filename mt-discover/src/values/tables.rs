//! The calls by which a value of one of the crate's types is made, changed and asked.

use std::collections::BTreeSet;

use super::{Entry, Kind, Values, is_iterator, is_unordered, view};
use crate::api::Type;
use crate::calls::{Call, unwrapping};
use crate::literals::spread;

/// Of each kind. More would cost compile time, and leave each too few cases.
const MOST_CALLS: usize = 60;
const MOST_REBUILDS: usize = 6;

/// Constants may outnumber the other starts by so many.
const SPARE_CONSTANTS: usize = 4;

/// Words in a name, by which a few calls in a row make a value too large.
const GROWING: [&str; 7] = ["exp", "factorial", "ilog", "pow", "powi", "repeat", "shl"];

/// Words in a name, by which an answer is about how a value is stored.
const STORAGE: &str = "alloc allocated allocation available buffer bucket buckets cap capacity chunk chunks depth \
    get_ref hash heap inline inner instance internal load memory mut parent reclaim reserved scale serialized shared size slices spare spilled \
    static statistics stats storage unique unwrap vacant";

/// The same, in the first paragraph of a method's docs.
const STORED: [&str; 9] = [
    "address",
    "allocat",
    "bucket",
    "capacity",
    "load ",
    "memory",
    "pointer",
    "storage",
    "underlying",
];

/// Words in a name, by which an answer depends on the order of items.
const POSITIONAL: &str = "back binary first front full index last max min nth partition peek pop range search slice \
    sorted string";

/// Words in a name, by which a method promises to change only how a value is stored.
const INVISIBLE: [&str; 5] = ["contiguous", "optimize", "rebalance", "reserve", "shrink"];

/// The first words of the names of methods that change a collection.
const CHANGING: [&str; 5] = ["insert", "pop", "push", "remove", "take"];

/// Laws call these in their own way.
const LEFT_TO_LAWS: [&str; 9] =
    ["Clone", "Debug", "Display", "Drop", "Hash", "Ord", "PartialEq", "PartialOrd", "ToOwned"];

pub fn is_invisible(call: &Call) -> bool {
    // Unlike `shrink_by` or `optimize_for_speed`.
    let is_about_storage = call.name.starts_with("shrink_to")
        || call.name == "optimize"
        || !call.has_word(&["shrink", "optimize"]);
    let grants = call.output.has(&|part| part.is_own() && !part.label().contains("Err"));
    call.changes_receiver() && call.has_word(&INVISIBLE) && is_about_storage && !grants
}

/// Whether a method that takes `&self` seems to change it all the same.
fn changes_inside(call: &Call) -> bool {
    let is_named = call.name.split('_').next().is_some_and(|word| CHANGING.contains(&word));
    let gives_another = call.output.has(&|part| *part == call.owner);
    matches!(call.input(0), Type::Shared(_))
        && (call.output == Type::UNIT || (is_named && !gives_another))
}

impl Values<'_> {
    pub(super) fn table(&self, ty: &Type, rank: usize) -> Vec<Entry> {
        let mut table = self.starts(ty, rank);
        let mut operators = BTreeSet::new();
        let methods = self.calls.iter().filter(|call| call.owner == *ty && call.has_receiver());
        let methods =
            methods.filter(|call| call.std_trait().is_none_or(|it| !LEFT_TO_LAWS.contains(&it)));
        let methods = methods
            .filter_map(|call| Some((call, self.method(call).filter(|it| self.can_call(it))?)));
        // One form of each operator will do, for the type itself and for any other operand.
        let methods = methods.filter(|(call, _)| {
            call.sign().is_none_or(|sign| {
                operators.insert((sign.replace('=', ""), call.input(1).peeled() == ty))
            })
        });
        let (changes, questions): (Vec<_>, Vec<_>) =
            methods.map(|(_, entry)| entry).partition(|entry| entry.kind < Kind::Query);
        table.extend(spread(changes, MOST_CALLS));
        table.extend(self.rebuilds(ty));
        table.extend(spread(questions, MOST_CALLS));
        table
    }

    /// The simplest come first, since a value shrinks towards those.
    fn starts(&self, ty: &Type, rank: usize) -> Vec<Entry> {
        let (mut constants, mut plain, mut converting) = (Vec::new(), Vec::new(), Vec::new());
        let mut seen = BTreeSet::new();
        for maker in &self.makers[ty] {
            match self.rank_of_parameters(maker) {
                _ if maker.code.contains("<<")
                    || maker.item.split([':', '_']).any(|it| GROWING.contains(&it)) => {}
                _ if maker.parameters.is_empty() => constants.push(maker.clone()),
                Some(0) => plain.push(maker.clone()),
                // Such as the many forms of an operator.
                Some(_) if !seen.insert((&maker.item, maker.parameters[0].1.peeled())) => {}
                Some(own) if own < rank => plain.push(maker.clone()),
                Some(_) => converting.push(Entry { kind: Kind::Convert, ..maker.clone() }),
                None => {}
            }
        }
        let mut plain = spread(plain, MOST_CALLS);
        plain.sort_by_key(|it| (self.rank_of_parameters(it), it.code.starts_with('<')));
        let converting = spread(converting, (plain.len() / 2).max(SPARE_CONSTANTS * 2));
        let room = if plain.is_empty() { MOST_CALLS } else { plain.len() / 4 + SPARE_CONSTANTS };
        [spread(constants, room), plain, converting].concat()
    }

    fn method(&self, call: &Call) -> Option<Entry> {
        let (api, ty) = (self.api, &call.owner);
        let entry = |kind| Entry::method(api, call, kind);
        let has_any =
            |words: &str| words.split(' ').any(|it| call.has_word(&[it]) || call.name == it);
        let summary = call.docs.split("\n\n").next().unwrap_or_default();
        let is_open = STORED.iter().any(|word| summary.contains(word))
            || has_any(STORAGE)
            || is_invisible(call)
            || (is_unordered(ty) && has_any(POSITIONAL));
        let answering = |kind| {
            let entry = entry(kind);
            let code = view(api, &call.output, &entry.code, !is_unordered(ty));
            Some(Entry { code: code.filter(|_| !is_open && call.output != Type::UNIT)?, ..entry })
        };
        if call.has_word(&GROWING)
            || call.name.starts_with("shl")
            || call.name.ends_with("within_capacity")
        {
            None
        } else if call.changes_receiver() || changes_inside(call) {
            answering(Kind::Change)
                .filter(|_| !is_iterator(api, &call.output))
                .or_else(|| Some(entry(Kind::Step)))
        } else if call.output.unwrapped() == ty {
            let step = entry(Kind::Step);
            Some(Entry {
                code: format!("value = {}", unwrapping(api, &call.output, &step.code)),
                ..step
            })
        } else {
            let is_kept = matches!(call.input(0), Type::Shared(_)) || api.has(ty, "Copy");
            // What has a setter of its own is often kept beside a value, and no part of `==`.
            let setter =
                format!("set_{}", call.name.trim_start_matches("get_").trim_start_matches("is_"));
            let is_beside = self.calls.iter().any(|it| it.owner == *ty && it.name == setter);
            answering(match (is_kept, is_beside) {
                (true, false) => Kind::Query,
                (true, true) => Kind::Change,
                (false, _) => Kind::Finish,
            })
        }
    }

    /// Ways to an equal value with other insides: through its text, its items, or a conversion.
    fn rebuilds(&self, ty: &Type) -> Vec<Entry> {
        let (api, mut codes) = (self.api, Vec::new());
        let makers = self.makers[ty].iter().filter(|it| it.parameters.len() == 1);
        let text = Type::primitive("str").shared();
        for maker in makers.filter(|_| !ty.borrows() && api.has(ty, "Display")) {
            let (name, input) = &maker.parameters[0];
            if *input == text
                && (maker.item.ends_with("::from_str") || maker.item.ends_with("::from"))
            {
                codes.push(format!("{{ let {name}: &str = &value.to_string(); {} }}", maker.code));
            }
        }
        let collects = |item: &Type| {
            let mut calls =
                self.calls.iter().filter(|it| it.owner == *ty && it.is_of("FromIterator"));
            calls.any(|call| call.input(0).parts() == std::slice::from_ref(item))
        };
        let iterates = |it: &&Call| it.implementor == *ty && it.is_of("IntoIterator");
        let item =
            self.calls.iter().find(iterates).and_then(|call| api.associated(&call.output, "Item"));
        codes.extend(item.filter(collects).map(|_| "value.into_iter().collect()".into()));
        if api.impl_of(ty, "Clone").is_some_and(|(block, _)| !block.is_derived) {
            codes.push("value.clone()".into());
        }
        let entries = codes.into_iter().take(MOST_REBUILDS);
        entries
            .map(|code| Entry::written(Kind::Rebuild, Vec::new(), format!("value = {code}")))
            .collect()
    }
}
