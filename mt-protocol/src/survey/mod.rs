//! What each case executed, as [`Task::Survey`](crate::Task::Survey) writes it.

#[cfg(feature = "reading")]
mod reading;

use std::fmt;

#[cfg(feature = "reading")]
pub use reading::UnreadableLine;

use crate::Json;

/// The position and the value of each coverage counter that is not 0, in order.
pub type Counts = Vec<(u64, u64)>;

/// One case that was neither skipped nor trivial. Its text is a JSON object on one line.
///
/// ```
/// use mt_protocol::survey::{Line, Stage};
///
/// let text = r#"{"stage": "search", "verdict": "held", "choices": "7", "calls": [[[4, 1]], []], "around": [], "running": []}"#;
/// let (verdict, choices, calls) = ("held".into(), "7".into(), vec![vec![(4, 1)], vec![]]);
/// let line = Line { stage: Stage::Search, verdict, choices, calls, around: vec![], running: vec![] };
/// assert_eq!(line.to_string(), text);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Why the case was run.
    pub stage: Stage,
    /// As in a result file.
    pub verdict: String,
    /// As [`Task::Play`](crate::Task::Play) takes them.
    pub choices: String,
    /// What each call of the function executed.
    pub calls: Vec<Counts>,
    /// What ran before, between and after those, such as the transform. The first release lacks it.
    pub around: Vec<Counts>,
    /// Of a case that hangs, what it executed in a moment of that.
    pub running: Counts,
}

/// The part of a run that a case belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A case that an earlier run saved.
    Saved,
    /// A new case.
    Search,
    /// A simpler form of a failing case.
    Shrinking,
    /// A failing case that is run again for its report: as found, and then as shrunk.
    Report,
}

impl Stage {
    fn name(self) -> &'static str {
        match self {
            Self::Saved => "saved",
            Self::Search => "search",
            Self::Shrinking => "shrinking",
            Self::Report => "report",
        }
    }
}

/// Inlined, so that only a coverage build compiles it.
impl fmt::Display for Line {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counter = |&(position, count): &(u64, u64)| Json::from(vec![position, count]);
        let call = |counts: &Counts| Json::list(counts, counter);
        let fields = vec![
            ("stage", self.stage.name().into()),
            ("verdict", self.verdict.as_str().into()),
            ("choices", self.choices.as_str().into()),
            ("calls", Json::list(&self.calls, call)),
            ("around", Json::list(&self.around, call)),
            ("running", call(&self.running)),
        ];
        write!(f, "{}", Json::Object(fields))
    }
}
