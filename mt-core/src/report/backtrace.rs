//! The frames of a panic that belong to the case.

use std::backtrace::{Backtrace, BacktraceStatus};

/// The standard library offers them only as text: a numbered line for each, and then its place.
pub(crate) fn frames(backtrace: &Backtrace) -> String {
    let (text, mut own) = (backtrace.to_string(), String::new());
    for line in text.lines().filter(|_| backtrace.status() == BacktraceStatus::Captured) {
        let line = line.trim();
        let Some((_, function)) = line.split_once(": ").filter(|_| !line.starts_with("at ")) else {
            own += &if own.is_empty() { String::new() } else { format!("    {line}\n") };
            continue;
        };
        if function.contains("mt_core::execute") || own.contains("__mt_body") {
            break;
        } else if ["core::panicking", "std::panicking"]
            .iter()
            .any(|name| function.starts_with(name))
        {
            own.clear();
        } else {
            own += &format!("{function}\n");
        }
    }
    own
}
