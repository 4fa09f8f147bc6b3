//! Turns findings into text: for people, and as a result file for programs.

mod backtrace;
mod command;
pub(crate) mod console;
mod diff;
mod page;
mod progress;
mod remedies;
mod result_file;
mod rounding;
mod statistics;
mod suggestions;
mod text;
mod wording;

pub(crate) use backtrace::frames;
pub(crate) use command::replay_command;
pub(crate) use page::{Page, Tone};
pub(crate) use progress::ProgressLines;
pub(crate) use remedies::warning_text;
pub(crate) use result_file::ResultFile;
pub(crate) use suggestions::{NearMiss, SearchReport, Suggestion, Suggestions};
pub(crate) use text::{Heading, closing_line, describe, describe_other};
