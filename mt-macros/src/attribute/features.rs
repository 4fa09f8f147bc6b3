//! The cargo flags that select the features of the crate being compiled.
//!
//! Without them, the replay line of a relation behind a feature would run no test, and pass. Cargo
//! tells a macro the features only through the compiler's own command line.

pub fn flags() -> Vec<String> {
    let arguments: Vec<String> =
        std::env::args_os().filter_map(|argument| argument.into_string().ok()).collect();
    flags_from(&arguments)
}

fn flags_from(arguments: &[String]) -> Vec<String> {
    let enabled: Vec<&str> = arguments
        .iter()
        .filter_map(|argument| argument.strip_prefix("feature=\"")?.strip_suffix('"'))
        .collect();
    let has_default = arguments
        .iter()
        .any(|argument| argument.starts_with("cfg(feature,") && argument.contains("\"default\""));

    let mut flags = Vec::new();
    if has_default && !enabled.contains(&"default") {
        flags.push("--no-default-features".to_owned());
    }
    let named: Vec<&str> = enabled.into_iter().filter(|&feature| feature != "default").collect();
    if !named.is_empty() {
        flags.extend(["--features".to_owned(), named.join(",")]);
    }
    flags
}
