//! Shows how far the work has come.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, if that is a terminal. It goes when it is dropped.
pub fn bar(what: &str, length: u64) -> ProgressBar {
    shown(ProgressBar::new(length), what, "[{bar:30}] {pos}/{len} ")
}

/// The same, for work of an unknown length.
pub fn spinner(what: &str) -> ProgressBar {
    shown(ProgressBar::no_length(), what, "")
}

fn shown(bar: ProgressBar, what: &str, extent: &str) -> ProgressBar {
    let template = ["{prefix:>12.cyan.bold} ", extent, "{elapsed} {wide_msg}"].concat();
    let style =
        ProgressStyle::with_template(&template).expect("a valid template").progress_chars("=> ");
    let bar =
        bar.with_style(style).with_prefix(what.to_owned()).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
