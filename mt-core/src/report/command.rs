//! The shell command that runs one test again.

use crate::store::{Build, Target};

/// `variables` are set for the command, as in a POSIX shell.
pub(crate) fn replay_command(
    variables: &[(&str, String)],
    build: &Build,
    target: &Target,
    test: &str,
    harness_flags: &[&str],
) -> String {
    let kind = format!("--{}", target.kind);
    let mut words = vec!["cargo", "test", "-p", &target.package, &kind];
    words.extend(target.name.as_deref());
    words.extend((!build.debug_assertions).then_some("--release"));
    words.extend(build.features);
    words.extend(["--", "--exact", test]);
    words.extend(harness_flags);

    let assignments = variables.iter().map(|(name, value)| format!("{name}={}", quoted(value)));
    assignments.chain(words.into_iter().map(quoted)).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "_-:.,/".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
