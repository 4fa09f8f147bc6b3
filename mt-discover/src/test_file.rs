//! Writes a suite as a test file, and knows which part each line is of.

use std::collections::{BTreeMap, BTreeSet};

use crate::suite::{Part, Suite, Table};
use crate::values::{Recipe, Size};

/// The variable under which a law writes its line at each call, so that this outlasts a crash.
pub const TRACE: &str = "MT_DISCOVER_TRACE";

/// The first line of a file that is kept.
pub const HEADER: &str =
    "//! Written by `cargo mt discover --write`, which replaces this file when it runs again.";

/// The cases of a kept law, and those within which a broken one is to fail.
const KEPT_CASES: u64 = 200;
const BROKEN_CASES: u64 = 20_000;

macro_rules! modules {
    ($($name:ident)*) => { [$((stringify!($name), include_str!(concat!("../support/", stringify!($name), ".rs")))),*] };
}
const MODULES: [(&str, &str); 7] =
    modules!(calls checks helpers iterators primitives programs scripts);
const SUPPORT: &str = include_str!("../support/mod.rs");
const GUARD: &str = include_str!("../support/guard.rs");

/// The line after this one serves the guard.
const FOR_GUARD: &str = "#[cfg(mt_discover)]";

/// For crates of edition 2018.
const PRELUDE: &str = "use std::prelude::rust_2021::*;";

/// What a test file is for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// To learn what does not compile. It has no attributes, and so compiles quickly.
    Check,
    /// To run the laws under the guard.
    Run,
    /// To run `suggest` on the functions.
    Suggest,
    /// To run the laws as they are kept, but under the guard.
    Rehearse(&'a BTreeMap<usize, Mark>),
    /// To keep the laws, for a crate that needs these features.
    Keep(&'a BTreeMap<usize, Mark>, &'a [String]),
}

/// How a law is kept that does not simply hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// It fails within its budget.
    Broken,
    /// It has failed, but does not every time.
    Flaky,
}

/// A test file.
#[derive(Default)]
pub struct TestFile {
    /// Its code.
    pub text: String,
    lines: usize,
    /// By the number of the line, from 1.
    parts: BTreeMap<usize, Part>,
}

impl TestFile {
    /// The part that a line is of.
    pub fn part(&self, line: usize) -> Option<Part> {
        self.parts.get(&line).copied()
    }

    /// Which statement of its law a line is.
    pub fn statement(&self, line: usize) -> Option<usize> {
        const HEAD: usize = 3;
        let law = self.part(line).filter(|part| matches!(part, Part::Law(_)))?;
        self.parts
            .range(..line)
            .rev()
            .take_while(|(_, part)| **part == law)
            .count()
            .checked_sub(HEAD)
    }

    /// The guard's variable for one law, with the sizes that the suite has by now.
    pub fn limits(&self, suite: &Suite, law: usize, is_small: bool) -> (&'static str, String) {
        let entries = self.parts.iter().filter(|(_, part)| matches!(part, Part::Entry(..)));
        let limits = entries
            .map(|(&line, &part)| (line, part))
            .chain([(0, Part::Law(law))])
            .filter_map(|(line, part)| match suite.size(part) {
                _ if line == 0 && is_small => Some(format!("0={:?}", Size::Small)),
                Some(Size::Large) => None,
                Some(size) => Some(format!("{line}={size:?}")),
                None => Some(format!("{line}=")),
            });
        ("MT_DISCOVER_LIMITS", Vec::from_iter(limits).join(","))
    }

    fn add(&mut self, part: Option<Part>, text: &str) {
        for line in text.split('\n') {
            self.lines += 1;
            self.parts.extend(part.map(|part| (self.lines, part)));
            self.text += line;
            self.text.push('\n');
        }
    }
}

impl Suite {
    /// The test file, without the parts that were rejected.
    pub fn source(&self, purpose: Purpose<'_>) -> TestFile {
        let (mut body, mut source) = (Vec::new(), TestFile::default());
        if let Purpose::Suggest = purpose {
            let wrappers = self.wrappers.iter().enumerate();
            body.extend(wrappers.map(|(place, it)| {
                (Part::Wrapper(place), format!("#[metamorphic(suggest)] {}", it.code))
            }));
        } else {
            body.extend(
                (0..self.laws.len())
                    .filter_map(|place| Some((Part::Law(place), self.law(place, purpose)?))),
            );
            for (place, table) in
                self.tables.iter().enumerate().filter(|(place, _)| self.has(Part::Table(*place)))
            {
                body.extend(self.table(place, table));
            }
        }
        body.retain(|(part, _)| self.has(*part));

        source.add(None, &self.head(purpose));
        let words = BTreeSet::from_iter(body.iter().flat_map(|(_, code)| words(code)));
        for (place, (name, path)) in self.imports.iter().enumerate() {
            if words.contains(name.as_str()) && self.has(Part::Import(place)) {
                source.add(Some(Part::Import(place)), &format!("use {path};"));
            }
        }
        source.add(
            None,
            &format!(
                "use mt_core::{{Rng, assume, metamorphic}};\n{PRELUDE}\n\nuse self::support::*;"
            ),
        );
        for (part, code) in &body {
            if matches!(part, Part::Law(_)) || code.starts_with("impl") {
                source.add(None, "");
            }
            source.add(Some(*part), code);
        }
        source.add(None, &support(!matches!(purpose, Purpose::Keep(..) | Purpose::Suggest)));
        source
    }

    /// Rejects all that names another crate, and returns whether there was any.
    pub fn reject_uses_of(&mut self, name: &str) -> bool {
        let source = self.source(Purpose::Check);
        let names_it = |line: &str| {
            line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
                .any(|path| path.split_once("::").is_some_and(|it| it.0 == name))
        };
        let lines = (1..).zip(source.text.lines()).filter(|(_, line)| names_it(line));
        let parts = Vec::from_iter(lines.filter_map(|(number, _)| source.part(number)));
        parts.iter().for_each(|&part| {
            self.reject(part, format!("it is not kept, since it needs `{name}`"))
        });
        !parts.is_empty()
    }

    fn head(&self, purpose: Purpose<'_>) -> String {
        let features = if let Purpose::Keep(_, features) = purpose { features } else { &[] };
        let gates =
            String::from_iter(features.iter().map(|it| format!("#![cfg(feature = {it:?})]\n")));
        format!(
            "{HEADER}\n//!\n\
             //! The laws of `{}` come first, then the calls that make its values, then the code that both use.\n\
             //! A `Program` is a drawn run of calls: call it for its value.\n\n\
             {gates}\
             // The laws spell out on purpose what a lint would simplify.\n\
             #![allow(clippy::all, clippy::pedantic, deprecated, unexpected_cfgs, unused)]\n",
            self.name
        )
    }

    /// Three lines, and then one for each statement.
    fn law(&self, place: usize, purpose: Purpose<'_>) -> Option<String> {
        let (law, size) = (&self.laws[place], self.size(Part::Law(place))?);
        let keys = match purpose {
            Purpose::Rehearse(marks) | Purpose::Keep(marks, _) => match marks.get(&place) {
                Some(Mark::Broken) => format!(", seed = 0, cases = {BROKEN_CASES}, should_fail"),
                Some(Mark::Flaky) => ", ignore = \"it fails now and then\"".into(),
                None => format!(", seed = 0, cases = {KEPT_CASES}"),
            },
            _ => String::new(),
        };
        let attribute = match purpose {
            Purpose::Check => String::new(),
            _ => format!("#[metamorphic(property, input = up_to(Size::{size:?}){keys})]"),
        };
        let parameters =
            law.draft.parameters.iter().map(|(pattern, ty)| format!("{pattern}: {ty}"));
        let (parameters, statements) =
            (Vec::from_iter(parameters).join(", "), law.draft.statements.join("\n    "));
        let (tier, sentence, name) = (law.rule.tier, law.sentence(), &law.name);
        Some(format!(
            "/// {tier:?} of {sentence}.\n{attribute}\nfn {name}({parameters}) {{\n    {statements}\n}}"
        ))
    }

    fn table(
        &self,
        place: usize,
        Table { ty, recipe, texts, numbers }: &Table,
    ) -> Vec<(Part, String)> {
        let (part, mut head) = (Part::Table(place), format!("impl Value for {ty} {{\n"));
        let entries = match recipe {
            Recipe::Calls(entries) => entries,
            Recipe::Vector(item) => {
                let draw = format!("vector::<{item}>(rng, room, {:?})", item.to_string());
                return vec![(
                    part,
                    format!(
                        "{head}fn draw(rng: &mut Rng, room: Room) -> Expression {{ {draw} }}\n}}"
                    ),
                )];
            }
            Recipe::Known(_) => return Vec::new(),
        };
        if !texts.is_empty() {
            head += &format!("const TEXTS: &'static [&'static str] = &{texts:?};\n");
        }
        if !numbers.is_empty() {
            head += &format!("const NUMBERS: &'static [i128] = &{numbers:?};\n");
        }
        let entries = entries.iter().enumerate().filter_map(|(own, entry)| {
            let part = Part::Entry(place, own);
            Some((part, entry.source(self.size(part)?)))
        });
        let head = (part, head + "const CALLS: &'static [Call] = &[");
        [head].into_iter().chain(entries).chain([(part, "];\n}".into())]).collect()
    }
}

pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The support code as one module.
fn support(is_guarded: bool) -> String {
    let mut text = format!("\nmod support {{\n{SUPPORT}}}");
    for (name, code) in MODULES {
        let (docs, items) = code.split_once("\n\n").expect("a module starts with its docs");
        text = text.replace(
            &format!("mod {name};"),
            &format!("mod {name} {{\n{docs}\n\n{PRELUDE}\n{items}}}\n"),
        );
    }
    let mut lines = text.lines();
    let mut kept = Vec::new();
    while let Some(line) = lines.next() {
        if line.trim() != FOR_GUARD {
            kept.push(line);
        } else {
            kept.extend(lines.next().filter(|_| is_guarded));
        }
    }
    kept.join("\n") + &if is_guarded { format!("\nmod guard {{\n{GUARD}}}") } else { String::new() }
}
