//! Writes the laws into the user's package, once they have run as they will there.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use cargo_metadata::{Edition, Package};
use mt_discover::{Checked, HEADER, Mark, Part, Purpose, Suite, Verdict};

use super::{LawPackage, Library, Runner};
use crate::files;
use crate::table::count;

/// Refuses a file that holds something else, or would not compile in the `user`'s package.
pub fn check_place(file: &Path, user: Option<&Package>) -> Result<()> {
    ensure!(
        user.is_none_or(|it| it.edition != Edition::E2015),
        "--write needs edition 2018 or later"
    );
    let is_ours = fs::read_to_string(file)
        .is_ok_and(|text| text.trim_start_matches('\u{feff}').starts_with(HEADER));
    ensure!(
        is_ours || !file.exists(),
        "{} exists, and `discover` did not write it; name another file",
        file.display()
    );
    Ok(())
}

/// Returns what the user should know. `user` is the package whose test the file is to be. A law that
/// breaks only now gets that verdict in `results`.
pub fn keep(
    file: &Path,
    user: Option<&Package>,
    (library, law_package): (&Library, &LawPackage),
    suite: &mut Suite,
    results: &mut [Checked],
    jobs: usize,
) -> Result<String> {
    let depends_on =
        |name: &str| user.is_some_and(|it| it.dependencies.iter().any(|it| it.name == name));
    let mut marks = BTreeMap::new();
    mark(suite, &mut marks, results);
    let is_own =
        library.member.as_ref().zip(user).is_some_and(|(member, user)| member.id == user.id);
    let others =
        law_package.package.dependencies.iter().map(|it| it.name.as_str()).chain(["serde_json"]);
    let missing = Vec::from_iter(
        others.filter(|name| !depends_on(name) && suite.reject_uses_of(&name.replace('-', "_"))),
    );
    law_package.compile(suite, Purpose::Check)?;
    for broken in rehearse(law_package, suite, &mut marks, jobs)? {
        let is_unbroken = |it: &&mut Checked| it.law == broken.law && it.failure().is_none();
        if let Some(result) = results.iter_mut().find(is_unbroken) {
            *result = Checked { cases: result.cases + broken.cases, ..broken };
        }
    }

    let kept = Vec::from_iter((0..suite.laws.len()).filter(|&law| suite.has(Part::Law(law))));
    ensure!(!kept.is_empty(), "no law can be kept, so {} is not written", file.display());
    let features = if is_own { &library.features[..] } else { &[] };
    files::write(file, suite.source(Purpose::Keep(&marks, features)).text)?;
    let edition = user.map_or(Edition::E2024, |it| it.edition);
    let is_formatted = Command::new("rustfmt")
        .args(["--edition", edition.as_str()])
        .arg(std::path::absolute(file)?)
        .output()
        .is_ok_and(|it| it.status.success());

    let broken = kept.iter().filter(|law| marks.contains_key(law)).count();
    let mut notes = vec![format!(
        "wrote {} to {}, {broken} of them marked as broken",
        count(kept.len(), "law"),
        file.display()
    )];
    let needed = ["mt-core", &library.name]
        .into_iter()
        .filter(|name| !(depends_on(name) || (is_own && *name == library.name)));
    notes.extend(needed.map(|name| format!("to run them, add `{name}` to the dev-dependencies")));
    notes.extend(missing.iter().map(|name| {
        format!(
            "to keep those that need `{name}` too, add it to the dev-dependencies and write again"
        )
    }));
    notes.extend(
        (!features.is_empty())
            .then(|| format!("they run only with --features {}", features.join(","))),
    );
    notes.extend((!is_formatted).then(|| "rustfmt could not format the file".into()));
    Ok(notes.join("\n  "))
}

/// Runs the laws with their fixed seeds, until each passes as it is marked. Returns the failures.
fn rehearse(
    law_package: &LawPackage,
    suite: &mut Suite,
    marks: &mut BTreeMap<usize, Mark>,
    jobs: usize,
) -> Result<Vec<Checked>> {
    let mut broken = Vec::new();
    loop {
        let (source, invocation) = law_package.compile(suite, Purpose::Rehearse(marks))?;
        let laws = (0..suite.laws.len())
            .filter(|&law| suite.has(Part::Law(law)) && marks.get(&law) != Some(&Mark::Flaky));
        let runner = Runner {
            source: &source,
            invocation: &invocation,
            variables: Vec::new(),
            budget: None,
            jobs,
        };
        let laws = Vec::from_iter(laws);
        let results = runner.run(suite, &laws)?;
        // A smaller argument for one law changes the cases of the others.
        let is_settled = suite.source(Purpose::Rehearse(marks)).text == source.text;
        mark(suite, marks, &results);
        broken.extend(results.into_iter().filter(|it| it.failure().is_some()));
        if is_settled {
            return Ok(broken);
        }
    }
}

fn mark(suite: &mut Suite, marks: &mut BTreeMap<usize, Mark>, results: &[Checked]) {
    for Checked { law, verdict, .. } in results {
        match (verdict, marks.get(law)) {
            (Verdict::Broken(_), _) => _ = marks.insert(*law, Mark::Broken),
            (Verdict::Flaky, _) | (Verdict::Held, Some(_)) => {
                marks.insert(*law, Mark::Flaky);
            }
            (Verdict::Held, None) => {}
            (Verdict::Error | Verdict::Vacuous, _) => {
                suite.reject(
                    Part::Law(*law),
                    format!("it is not kept, since its verdict is `{verdict}`"),
                );
            }
        }
    }
}
