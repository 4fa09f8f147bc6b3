//! What the user should know even if the relation held.

use std::time::Duration;

use crate::execute::Evidence;
use crate::panics::Location;

#[derive(Clone, Debug)]
pub(crate) enum Warning {
    StoppedEarly(Duration),
    ManySkips,
    /// So many cases compared no finite number.
    NotFinite(u64),
    /// Texts of several words were compared as bags of characters.
    Characters,
    /// Under the default relation, every output was the same.
    OneOutput,
    /// No follow-up printed otherwise than its source, and `==` could not be asked.
    NoVisibleChange,
    /// A `&mut` argument came out different, which the relation does not see.
    DroppedState,
    /// Cases were skipped for an overflow that may be a bug and not the transform's.
    StrayOverflow(Location),
    SelectionGaveWay,
    /// Under `retry`, some cases needed it.
    Unsteady,
    /// So many cases checked nothing, for an error.
    ManyErrors(u64),
    /// So many of so many listed sources are violations, and only generated cases keep the rate low.
    DilutedRate(u64, u64),
    /// The frames that had no case.
    MissedFrames(Vec<String>),
    /// The saved case of this name no longer replays as it was saved.
    Stale(String),
    ReplayHeld(Evidence),
}
