//! What a test tells a child process of its own binary, and what it hears back, as lines of text.
//!
//! Both are one program, so this has no version.

use std::fmt::Write;
use std::str::FromStr;
use std::time::Duration;

use crate::choices::{Bias, StreamPosition};
use crate::execute::{Cause, Crash, Stall, Start};
use crate::search::{FailingCase, Interruption, Tally};
use crate::source::Origin;

const BIASES: [Option<Bias>; 4] = [None, Some(Bias::Uniform), Some(Bias::Edges), Some(Bias::Usual)];

#[derive(Clone, Debug)]
pub(super) struct Handover {
    /// A test of another name that inherits this is to ignore it.
    pub test: String,
    /// Set to run the interrupted case alone, under this limit. Else the child finishes the search.
    pub probe: Option<Duration>,
    pub interruption: Interruption,
    /// How long the test has run.
    pub elapsed: Duration,
    /// The files that it saved before shrinking.
    pub unshrunk: Vec<String>,
}

impl Handover {
    pub fn encode(&self) -> String {
        let Interruption { stall, case, earlier, suspects, tally, remakes, set_up_time, case_time } =
            &self.interruption;
        let mut text = format!("{}\n{}\n", self.test, encode_stall(stall));
        let probe = self.probe.map_or(Duration::ZERO, |limit| limit.max(Duration::from_nanos(1)));
        let times = [probe, self.elapsed, *set_up_time, *case_time];
        let counts = [
            tally.cases,
            tally.skipped,
            tally.trivial,
            earlier.len() as u64,
            suspects.len() as u64,
        ];
        for number in times.map(nanos).into_iter().chain(counts).chain([u64::from(*remakes)]) {
            let _ = writeln!(text, "{number}");
        }
        for FailingCase { origin, number, start } in
            [case].into_iter().chain(earlier).chain(suspects)
        {
            let origin = match origin {
                Origin::Search => "search",
                Origin::Replay => "replay",
                Origin::Saved(name) => name,
            };
            let _ = writeln!(text, "{origin}\n{number}\n{}", encode_start(start));
        }
        text + &self.unshrunk.join("\n")
    }

    pub fn decode(text: &str) -> Option<Self> {
        let lines = &mut text.lines();
        let (test, stall) = (lines.next()?.to_owned(), decode_stall(lines.next()?)?);
        let mut time = || next(lines).map(Duration::from_nanos);
        let (probe, elapsed, set_up_time, case_time) = (time()?, time()?, time()?, time()?);
        let tally = Tally::of(next(lines)?, next(lines)?, next(lines)?);
        let (counts, remakes) = ([next::<usize>(lines)?, next(lines)?], next::<u64>(lines)? == 1);
        let (case, mut earlier) = (decode_found(lines)?, Vec::new());
        for _ in 0..counts[0] + counts[1] {
            earlier.push(decode_found(lines)?);
        }
        let suspects = earlier.split_off(counts[0]);
        let interruption =
            Interruption { stall, case, earlier, suspects, tally, remakes, set_up_time, case_time };
        let probe = (!probe.is_zero()).then_some(probe);
        Some(Self {
            test,
            probe,
            interruption,
            elapsed,
            unshrunk: lines.map(str::to_owned).collect(),
        })
    }
}

pub(super) fn encode_stall(Stall { steps, cause, is_own }: &Stall) -> String {
    match cause {
        Cause::Crash(crash, _) => format!("{steps} {is_own} crash {}", crash.code()),
        Cause::Hang(limit) => format!("{steps} {is_own} hang {}", nanos(*limit)),
        _ => unreachable!("only a hang or a crash is a stall"),
    }
}

pub(super) fn decode_stall(text: &str) -> Option<Stall> {
    let words = &mut text.split(' ');
    let (steps, is_own) = (next(words)?, next(words)?);
    let cause = match words.next()? {
        "crash" => Cause::Crash(Crash::of_code(next(words)?)?, String::new()),
        _ => Cause::Hang(Duration::from_nanos(next(words)?)),
    };
    Some(Stall { steps, cause, is_own })
}

fn encode_start(start: &Start) -> String {
    match start {
        Start::Played(recipe) => format!("played {recipe}"),
        Start::At(StreamPosition { number, offset, bias }) => {
            let bias = BIASES.iter().position(|known| known == bias).unwrap_or(0);
            format!("at {number} {offset} {bias}")
        }
        Start::Continued(recipe, number) => format!("{number} {recipe}"),
        Start::Next(_) | Start::Ticketed(..) => unreachable!("a case that has run has a position"),
    }
}

fn decode_found(lines: &mut dyn Iterator<Item = &str>) -> Option<FailingCase> {
    let origin = match lines.next()? {
        "search" => Origin::Search,
        "replay" => Origin::Replay,
        name => Origin::Saved(name.to_owned()),
    };
    let number = next(lines)?;
    let start = match lines.next()?.split_once(' ')? {
        ("played", recipe) => Start::played(recipe.parse().ok()?),
        ("at", position) => {
            let words = &mut position.split(' ');
            let (number, offset) = (next(words)?, next(words)?);
            Start::At(StreamPosition { number, offset, bias: *BIASES.get(next::<usize>(words)?)? })
        }
        (number, recipe) => Start::Continued(Box::new(recipe.parse().ok()?), number.parse().ok()?),
    };
    Some(FailingCase { origin, number, start })
}

fn next<T: FromStr>(words: &mut dyn Iterator<Item = &str>) -> Option<T> {
    words.next()?.parse().ok()
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handover_reads_back_as_it_was_written() {
        let found = |origin, start| FailingCase { origin, number: 7, start };
        let position = StreamPosition { number: 70, offset: 9, bias: Some(Bias::Edges) };
        let saved = Origin::Saved("metamorphic-cases/a b.case".into());
        let handover = Handover {
            test: "f_metamorphic::holds".into(),
            probe: Some(Duration::from_millis(200)),
            interruption: Interruption {
                stall: Stall {
                    steps: 3,
                    cause: Cause::Crash(Crash::Signal(11), String::new()),
                    is_own: false,
                },
                case: found(Origin::Search, Start::At(position)),
                earlier: vec![
                    found(saved, Start::played("#1 [2 3] (0.5)".parse().unwrap())),
                    found(Origin::Replay, Start::played("".parse().unwrap())),
                    found(Origin::Search, Start::Continued(Box::new("3".parse().unwrap()), 5)),
                ],
                suspects: vec![found(Origin::Search, Start::At(position))],
                tally: Tally::of(6, 5, 4),
                remakes: true,
                set_up_time: Duration::from_secs(1),
                case_time: Duration::from_nanos(40),
            },
            elapsed: Duration::from_secs(2),
            unshrunk: vec!["5c1e07aa.case".into()],
        };
        let decoded = Handover::decode(&handover.encode()).unwrap();
        assert_eq!(format!("{decoded:?}"), format!("{handover:?}"));
    }
}
