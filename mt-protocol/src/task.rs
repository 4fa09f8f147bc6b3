//! What `cargo mt` can ask of a test in place of its usual run.

use std::error::Error;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::variable;

/// The value of [`variable::TASK`].
///
/// ```
/// use mt_protocol::Task;
///
/// assert_eq!(Task::Survey(Some(500)).to_string(), "survey 500");
/// assert_eq!("survey 500".parse(), Ok(Task::Survey(Some(500))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Write the registry, and run nothing.
    List,
    /// Run for this long, whatever the budget.
    For(Duration),
    /// End at the first failure, without shrinking it.
    Verdict,
    /// Write what each case executed. A number of cases replaces a budget that is not 0.
    Survey(Option<u64>),
    /// Run the one case that has these choices.
    Play(String),
    /// Run the one case that has these choices, and save it.
    Save(String),
    /// Write what a `suggest` test found.
    Suggest,
    /// As [`For`](Self::For), with guidance and a corpus. Failures of these kinds, as their result
    /// files name them, are passed over.
    Fuzz(Duration, Vec<String>),
    /// As [`Survey`](Self::Survey), with the cases guided by what they execute.
    Cover(Option<u64>),
    /// As [`Save`](Self::Save), as the case of a suite that is to run in this place.
    Keep(u64, String),
    /// Save the sources that were recorded.
    Record,
    /// As [`Verdict`](Self::Verdict), and leave in the coverage counters all that the run executed.
    Reach,
    /// As [`Survey`](Self::Survey), of cases that differ little from the failing one that has these
    /// choices. Also write which of its parts do not matter.
    Vary(String),
}

impl Task {
    /// What starts a value that is the path of a file with the task, which was too long for a variable.
    pub const IN_FILE: char = '@';
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List => write!(f, "list"),
            Self::For(time) => write!(f, "for {}", time.as_secs_f64()),
            Self::Verdict => write!(f, "verdict"),
            Self::Survey(None) => write!(f, "survey"),
            Self::Survey(Some(cases)) => write!(f, "survey {cases}"),
            Self::Play(choices) => write!(f, "play {choices}"),
            Self::Save(choices) => write!(f, "save {choices}"),
            Self::Suggest => write!(f, "suggest"),
            Self::Fuzz(time, known) => {
                write!(f, "fuzz {}", time.as_secs_f64())?;
                known.iter().try_for_each(|kind| write!(f, " {kind}"))
            }
            Self::Cover(None) => write!(f, "cover"),
            Self::Cover(Some(cases)) => write!(f, "cover {cases}"),
            Self::Keep(place, choices) => write!(f, "keep {place} {choices}"),
            Self::Record => write!(f, "record"),
            Self::Reach => write!(f, "reach"),
            Self::Vary(choices) => write!(f, "vary {choices}"),
        }
    }
}

impl FromStr for Task {
    type Err = UnknownTask;

    fn from_str(text: &str) -> Result<Self, UnknownTask> {
        let task = match text.split_once(' ').unwrap_or((text, "")) {
            ("list", "") => Some(Self::List),
            ("for", seconds) => duration(seconds).map(Self::For),
            ("verdict", "") => Some(Self::Verdict),
            ("survey", "") => Some(Self::Survey(None)),
            ("survey", cases) => cases.parse().ok().map(|cases| Self::Survey(Some(cases))),
            ("play", choices) => Some(Self::Play(choices.to_owned())),
            ("save", choices) => Some(Self::Save(choices.to_owned())),
            ("suggest", "") => Some(Self::Suggest),
            ("fuzz", words) => {
                let mut words = words.split(' ');
                let (time, mut known) = (words.next().and_then(duration), Vec::new());
                for kind in words {
                    known.push(kind.to_owned());
                }
                time.map(|time| Self::Fuzz(time, known))
            }
            ("cover", "") => Some(Self::Cover(None)),
            ("cover", cases) => cases.parse().ok().map(|cases| Self::Cover(Some(cases))),
            ("keep", rest) => rest.split_once(' ').and_then(|(place, choices)| {
                Some(Self::Keep(place.parse().ok()?, choices.to_owned()))
            }),
            ("record", "") => Some(Self::Record),
            ("reach", "") => Some(Self::Reach),
            ("vary", choices) => Some(Self::Vary(choices.to_owned())),
            _ => None,
        };
        task.ok_or_else(|| UnknownTask(text.to_owned()))
    }
}

fn duration(seconds: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds.parse().ok()?).ok()
}

/// The text of a task that this release cannot do. Tasks are only added, so it is a later one's.
#[derive(Debug, PartialEq, Eq)]
pub struct UnknownTask(pub String);

impl fmt::Display for UnknownTask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} is {:?}, which this mt-core does not know; upgrade mt-core, or unset the variable",
            variable::TASK,
            self.0
        )
    }
}

impl Error for UnknownTask {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_keeps_its_text() {
        let tasks = [
            (Task::List, "list"),
            (Task::For(Duration::from_millis(2500)), "for 2.5"),
            (Task::Verdict, "verdict"),
            (Task::Survey(None), "survey"),
            (Task::Survey(Some(7)), "survey 7"),
            (Task::Play("(1 2)".into()), "play (1 2)"),
            (Task::Save(String::new()), "save "),
            (Task::Suggest, "suggest"),
            (Task::Fuzz(Duration::from_secs(2), vec!["a".into(), "b".into()]), "fuzz 2 a b"),
            (Task::Cover(Some(7)), "cover 7"),
            (Task::Keep(2, "(1 2)".into()), "keep 2 (1 2)"),
            (Task::Record, "record"),
            (Task::Reach, "reach"),
            (Task::Vary("(1 2)".into()), "vary (1 2)"),
        ];
        for (task, text) in tasks {
            assert_eq!(task.to_string(), text);
            assert_eq!(text.parse(), Ok(task));
        }
    }

    #[test]
    fn an_unknown_task_or_argument_says_to_upgrade_mt_core() {
        for text in ["dance", "fuzz", "list all", "survey many", "for", "for -1"] {
            let message = text.parse::<Task>().unwrap_err().to_string();
            assert!(message.contains(text) && message.contains("upgrade mt-core"), "{message}");
        }
    }
}
