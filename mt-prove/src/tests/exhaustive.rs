//! Decides relations of generated functions, and compares that with running them on all their inputs.

use std::collections::HashMap;
use std::time::Duration;

use super::programs::{Writer, how_many};
use super::scratch::Scratch;
use crate::{Answer, Condition, Limits, prove};

const RELATION: &str = "x / 64 <= y / 64 || x % 2 == 0";

struct Subject {
    name: String,
    function: String,
    /// The ranges of `a` and `b`.
    ranges: [String; 2],
}

impl Subject {
    /// Narrow domains give many proofs, and whole ones many counterexamples.
    fn new(seed: u64) -> Self {
        let (name, ty) = (format!("seed_{seed}"), if seed.is_multiple_of(2) { "u8" } else { "i8" });
        let (whole, narrow) = (format!("{ty}::MIN..={ty}::MAX"), format!("4{ty}..12"));
        let ranges =
            [2, 1].map(|least| if seed / 2 % 4 >= least { narrow.clone() } else { whole.clone() });
        Self { function: Writer::function(&name, seed, ty, &["u8", "i8", "i16"]), name, ranges }
    }

    fn annotated(&self) -> String {
        let Self { function, ranges: [a, b], .. } = self;
        let keys = format!("transform = |a, b| (a ^ 1, b + 1), relation = |x, y| {RELATION}");
        format!("#[metamorphic(input = ({a}, {b}), {keys})] {function}")
    }

    /// Code that prints each case, and the outcome of `code`, unless that is `usual`.
    fn for_each_case(&self, code: &str, usual: bool) -> String {
        let Self { name, ranges: [a, b], .. } = self;
        format!(
            r#"for a in {a} {{ for b in {b} {{
                let outcome = outcome(move || {{ {code} }});
                if outcome != "{usual}" {{ println!("{name}:({{a}}, {{b}}):{{outcome}}") }}
            }} }}"#
        )
    }

    /// Where the transform overflows, only the call on the source can fail.
    fn failures(&self) -> String {
        let name = &self.name;
        self.for_each_case(
            &format!(
                "let x = {name}(a, b);
                b.checked_add(1).is_none_or(|b| {{ let y = {name}(a ^ 1, b); {RELATION} }})"
            ),
            true,
        )
    }

    /// A condition's arithmetic is exact, which `i128` is for these functions.
    fn meeting(&self, condition: &Condition) -> String {
        let mut text =
            condition.text.replace("::MAX", "::MAX as i128").replace("::MIN", "::MIN as i128");
        for ty in ["u8", "i8", "i16", "u32", "i32", "u64"] {
            text = text.replace(&format!(" as {ty})"), &format!(" as {ty} as i128)"));
        }
        // A condition says nothing of the cases that are skipped.
        let name = &self.name;
        let is_skipped = format!(
            "b.checked_add(1).is_none() && std::panic::catch_unwind(|| {name}(a, b)).is_ok()"
        );
        let is_met = format!("let (a, b) = (a as i128, b as i128); {text}");
        self.for_each_case(&format!("!({is_skipped}) && {{ {is_met} }}"), false)
    }

    /// The printed outcomes, by source.
    fn read<'a>(&self, output: &'a str) -> HashMap<&'a str, &'a str> {
        let prefix = format!("{}:", self.name);
        output.lines().filter_map(|line| line.strip_prefix(&prefix)?.split_once(':')).collect()
    }
}

#[test]
#[ignore = "needs z3"]
fn answers_and_conditions_agree_with_running_every_case() {
    let subjects: Vec<Subject> = (0..how_many(24)).map(Subject::new).collect();
    let all = |text: fn(&Subject) -> String| subjects.iter().map(text).collect::<String>();
    let scratch = Scratch::new(&all(Subject::annotated));
    let failures = scratch.output(&all(|it| it.function.clone()), &all(Subject::failures));

    let (time, explaining) = (Duration::from_secs(600), Duration::from_millis(500));
    let limits = Limits { length: 0, rounds: 8, time, explaining };
    let (mut proved, mut conditions) = (0, Vec::new());
    for subject in &subjects {
        let (name, failures) = (&subject.name, subject.read(&failures));
        match prove(&scratch.target, &format!("{name}_metamorphic::holds"), &limits).unwrap() {
            Answer::Proved(_) => {
                assert_eq!(failures.iter().next(), None, "{name} is proved");
                proved += 1;
            }
            Answer::Refuted(found) => {
                let is_violated =
                    failures.get(&*found.case.source.unwrap()).map(|&it| it == "false");
                assert_eq!(is_violated, Some(found.panic.is_none()), "{name} is refuted");
                conditions.extend(found.condition.map(|condition| (subject, condition)));
            }
            Answer::Unknown(reason) => panic!("{name}: {reason}"),
        }
    }
    assert!(
        proved >= 4 && conditions.len() >= 2,
        "{proved} proofs, {} conditions",
        conditions.len()
    );

    let code: String = conditions.iter().map(|(subject, it)| subject.meeting(it)).collect();
    let meeting = scratch.output(&all(|it| it.function.clone()), &code);
    for (subject, Condition { text, is_exact, .. }) in conditions {
        let (name, failures, meeting) =
            (&subject.name, subject.read(&failures), subject.read(&meeting));
        let holding =
            meeting.iter().find(|&(case, &met)| met == "true" && !failures.contains_key(case));
        assert_eq!(holding, None, "{name} does not fail whenever {text}");
        let missed = failures.keys().find(|&case| is_exact && !meeting.contains_key(case));
        assert_eq!(missed, None, "{name} fails not only when {text}");
    }
}
