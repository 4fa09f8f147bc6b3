//! What each warning and hint says: the fault, and then what to do about it.

use super::wording::plural;
use crate::panics::Skip;
use crate::search::{Drawing, Hint, Tally, Unshrunk, Vacuity};
use crate::warning::Warning;

pub(crate) fn warning_text(warning: &Warning, tally: &Tally) -> String {
    let cases = plural(tally.cases, "case");
    match warning {
        Warning::StoppedEarly(time) => {
            format!("stopped after {time:?} and {cases}; set `cases`, `time` or MT_CASES to run more")
        }
        Warning::ManySkips => {
            format!("stopped after {cases}, because {} were skipped", tally.skipped)
        }
        Warning::NotFinite(count) => format!(
            "the outputs were NaN or infinite in {count} of {cases}, and `approx` lets NaN match NaN; narrow `input`, mend the function, or `observe` such as `f64::is_nan` if that is intended"
        ),
        Warning::Characters => "the outputs are texts, whose elements are characters; to compare lines or words, write `observe = |text| text.lines().map(String::from).collect::<Vec<_>>()` or the like with `split_whitespace()`, or collect the `chars()` if those are intended".into(),
        Warning::OneOutput => format!(
            "every output of {cases} was the same; choose other sources with `input`, or write `relation = equal()` if that is intended"
        ),
        Warning::NoVisibleChange => "every follow-up prints as its source does; make the transform change the input, or implement `PartialEq` for it if `Debug` hides the change".into(),
        Warning::DroppedState => "a `&mut` argument that was the same before two calls differs after them, and only what the function returns is compared; add `with_state` to compare it too, or write `relation = equal()` if that is intended".into(),
        Warning::StrayOverflow(location) => format!(
            "cases were skipped for an overflow at {location}, in code that the transform calls; mend it if it is a bug, or rule those sources out with `input` or `assume`"
        ),
        Warning::Stale(name) => format!(
            "{name} no longer replays as saved: the generators or `sources` have changed; delete it if that is intended"
        ),
        Warning::SelectionGaveWay => "the selected sources were nearly all skipped, so the rest were taken at random; narrow `input`".into(),
        Warning::Unsteady => format!(
            "{} of {cases} failed or had an error at first, and held under `retry`",
            tally.unsteady
        ),
        Warning::ManyErrors(count) => {
            format!("{count} of the cases had nothing but errors, and checked nothing; see that the subject stayed up")
        }
        Warning::DilutedRate(violations, listed) => format!(
            "{violations} of the {listed} listed sources violate it, and only the generated cases keep the rate low; for a data set, write `input = none()`"
        ),
        Warning::MissedFrames(frames) => format!(
            "these frames had no case: {}; raise `cases`, or rule them out with `filter` if they cannot occur",
            super::page::elide(&frames.join(", "))
        ),
        Warning::ReplayHeld(evidence) => {
            let source = super::page::elide(&evidence.trace.source().unwrap_or_default());
            format!("the replayed case holds, on the source {source}; unset MT_REPLAY to run the others")
        }
    }
}

pub(super) fn vacuity_text(vacuity: Vacuity) -> &'static str {
    match vacuity {
        Vacuity::NoSources => "`input = none()` leaves only `sources`, which is empty",
        Vacuity::NoBudget => "the budget is 0 cases, and there are no `sources`",
        Vacuity::Skipped(Skip::Assumption) => {
            "`assume` turns down nearly every source; write an `input` that makes the ones it wants"
        }
        Vacuity::Skipped(Skip::Filter) => {
            "a `filter` or `unique` turns down nearly every value; build the values that it wants with `map`"
        }
        Vacuity::Skipped(Skip::Overflow) => {
            "the transform overflows on nearly every source; narrow `input`"
        }
        Vacuity::Skipped(Skip::Error) => {
            "the function gives an error for nearly every source, which `skip_errors` skips; write an `input` that it accepts"
        }
        Vacuity::Trivial => {
            "every follow-up equals its source; make the transform change the input, or write `inverse = ..` in its place for a round trip, or `identity()` to check determinism"
        }
        Vacuity::OnlyErrors => {
            "nearly every call gave an error; see that the subject is up, and accepts the `input`"
        }
        Vacuity::TooFewCases => {
            "so few cases could never show a rate above `tolerate`; raise `cases`"
        }
        Vacuity::TooFewSources => {
            "so few sources could never show a rate above `tolerate`, and each counts once; list more"
        }
    }
}

pub(super) fn drawing_text(drawing: Drawing) -> String {
    match drawing {
        Drawing::Listed => "not at all: each listed source counts once",
        Drawing::Biased => {
            "leaning to edges and small values; for the rate of the whole domain, write `select = uniform()`"
        }
        Drawing::Uniform => "uniformly",
        Drawing::Selected => "as `select` chose them, which is no sample of the domain",
        Drawing::Exhaustive(cases) => return format!("the whole domain of sources, in {cases} cases"),
    }
    .into()
}

pub(super) fn hint_text(hint: Hint) -> &'static str {
    match hint {
        Hint::InputsVary => {
            "the case itself is not repeatable: the same choices gave other inputs, so a replay may differ; look for hash order, a clock or global state in the generator or the transform"
        }
        Hint::OnlyTogether => {
            "this happened while the calls of many cases were made together, and in no case alone; look for state that calls share, or lower `batch` or `concurrency`"
        }
        Hint::OutputsVary => "it fails each time, though the outputs differ from run to run",
        Hint::LeavesState => {
            "after this panic the function panicked in another way, so the case is not shrunk; look for a poisoned lock or other global state"
        }
    }
}

pub(super) fn unshrunk_text(cause: Unshrunk) -> &'static str {
    match cause {
        Unshrunk::OutOfTime => "its budget ran out; set MT_SHRINK_TIME to more seconds",
        Unshrunk::Unsteady => "a simpler input failed once, but not again",
        Unshrunk::Interrupted => "a simpler input hung",
        Unshrunk::NeedsState => "it does not crash in a new process",
    }
}
