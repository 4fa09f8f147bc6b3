//! The loop, the budget and the diagnosis, on scripted subjects and a clock that only they move.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::{Conclusion, Findings, Hint, Plan, Unshrunk, Vacuity, search};
use crate::choices::Recipe;
use crate::equality::Equality;
use crate::execute::{Case, Criteria, Driver, Ending, Slot, Step, Subject, Verdict};
use crate::panics::Skip;
use crate::relation::{Judge, Judgement};
use crate::settings::Settings;
use crate::source::SavedCase;
use crate::warning::Warning;

const SECOND: Duration = Duration::from_secs(1);

thread_local! {
    static NOW: Cell<Instant> = Cell::new(Instant::now());
    static READINGS: Cell<u64> = const { Cell::new(0) };
}

fn clock() -> Instant {
    READINGS.set(READINGS.get() + 1);
    NOW.get()
}

fn spend(time: Duration) {
    NOW.set(NOW.get() + time);
}

/// What a scripted case does with its source.
#[derive(Clone, Copy)]
enum Act {
    Hold,
    Trivial,
    Skip,
    /// Whether each of two follow-ups holds.
    Judge([bool; 2]),
    /// The follow-up gives an error.
    Err,
    Panic(&'static str),
}

const VIOLATE: Act = Act::Judge([false, true]);

/// Sources are below 1000. A listed one is its own position.
struct Script {
    plan: Plan,
    listed: usize,
    generates: bool,
    tolerate: Option<f64>,
}

impl Script {
    fn new(settings: Settings) -> Self {
        let plan = Plan { clock, ..Plan::new(&settings.seed(1)) };
        Self { plan, listed: 0, generates: true, tolerate: None }
    }

    /// `act` gets the source, and the number of the call from 1.
    fn run(&self, act: impl Fn(u32, u64) -> Act) -> Findings {
        let calls = Cell::new(0);
        let case = &RefCell::new(|case: &mut Case<'_>| {
            let source = case.listed().map_or_else(|| case.draw(&(0..1000)), |index| index as u32);
            if case.traces() {
                case.show(Slot::Input(0), &[&source]);
            }
            case.enter(Step::Function(0));
            calls.set(calls.get() + 1);
            let act = act(source, calls.get());
            let equality =
                if let Act::Trivial = act { Equality::Same } else { Equality::Different };
            case.compare(equality, &(), &());
            match act {
                Act::Hold | Act::Trivial => Ending::Judged(Judgement::HOLDS),
                Act::Skip => Ending::Skipped,
                Act::Judge(parts) => Ending::Judged(Judgement::of_all(parts.map(bool::judgement))),
                Act::Err => Ending::Error(1),
                Act::Panic("poisoned") => panic!("poisoned"),
                Act::Panic(message) => panic!("{message}"),
            }
        });
        let body = |drive: Driver<'_>| {
            drive(Subject {
                listed: self.listed,
                generates: self.generates,
                criteria: Criteria { tolerate: self.tolerate, ..Criteria::STRICT },
                ..Subject::new(&mut *case.borrow_mut())
            });
        };
        search(&body, &self.plan)
    }

    fn saving(mut self, sources: &[u32]) -> Self {
        let case = |source: &u32| SavedCase {
            listed: None,
            name: format!("{source}.case"),
            recipe: source.to_string().parse::<Recipe>().unwrap(),
            source: source.to_string(),
            givens: Vec::new(),
            follow_ups: Vec::new(),
        };
        self.plan.saved = sources.iter().map(case).collect();
        self
    }
}

fn taking(time: Duration, act: Act) -> impl Fn(u32, u64) -> Act {
    move |_, _| {
        spend(time);
        act
    }
}

/// The verdict and the source of each failure.
fn failures(findings: &Findings) -> Vec<String> {
    let failures = findings.failures().iter();
    failures.map(|it| format!("{} {}", it.verdict(), it.evidence.trace.source().unwrap())).collect()
}

#[test]
fn a_slow_run_stops_after_its_least_cases_and_says_so_unless_a_budget_is_set() {
    let default = Script::new(Settings::new()).run(taking(SECOND, Act::Hold));
    assert_eq!(default.tally.cases, 20);
    assert!(matches!(default.warnings[..], [Warning::StoppedEarly(time)] if time == 5 * SECOND));

    let set = Script::new(Settings::new().cases(22)).run(taking(SECOND, Act::Hold));
    assert_eq!((set.tally.cases, set.warnings.len()), (22, 0));
}

#[test]
fn a_run_with_time_and_cases_ends_at_whichever_comes_first() {
    let cases = |settings, each| {
        let findings = Script::new(settings).run(taking(each, Act::Hold));
        assert_eq!((findings.verdict(), findings.warnings.len()), (Verdict::Held, 0));
        findings.tally.cases
    };
    let timed = || Settings::new().time(3 * SECOND);
    assert_eq!(cases(timed(), SECOND), 3);
    assert_eq!(cases(timed(), 10 * SECOND), 1);
    assert_eq!(cases(timed(), SECOND / 1000), 3000);
    assert_eq!(cases(timed().cases(2), SECOND), 2);
    assert_eq!(cases(timed().cases(9), SECOND), 3);
}

#[test]
fn quick_cases_seldom_read_the_clock_and_a_set_budget_never_does() {
    let readings = |settings| {
        READINGS.set(0);
        let findings = Script::new(settings).run(taking(Duration::from_nanos(50), Act::Hold));
        assert_eq!(findings.tally.cases, 1000);
        READINGS.get()
    };
    assert!((15..25).contains(&readings(Settings::new())));
    assert_eq!(readings(Settings::new().cases(1000)), 1, "only for the start of the run");
}

#[test]
fn trivial_cases_do_not_use_up_the_least_number() {
    let findings = Script::new(Settings::new()).run(|_, call| {
        spend(SECOND);
        if call <= 30 { Act::Trivial } else { Act::Hold }
    });
    assert_eq!((findings.verdict(), findings.tally.cases), (Verdict::Held, 50));

    let all = Script::new(Settings::new()).run(taking(SECOND, Act::Trivial));
    assert!(matches!(all.conclusion, Conclusion::Vacuous(Vacuity::Trivial)));
    assert_eq!(all.tally.cases, 200);
}

#[test]
fn a_run_of_skips_is_vacuous_under_every_budget() {
    let budgets = [Settings::new(), Settings::new().cases(7), Settings::new().time(SECOND)];
    let skipped = budgets.map(|settings| {
        let findings = Script::new(settings).run(taking(SECOND, Act::Skip));
        let vacuity = Vacuity::Skipped(Skip::Assumption);
        assert!(matches!(findings.conclusion, Conclusion::Vacuous(own) if own == vacuity));
        findings.tally.skipped
    });
    assert_eq!(skipped, [2000, 700, 2000]);
}

#[test]
fn saved_cases_come_first_and_then_listed_ones_and_neither_uses_up_the_budget() {
    let (script, seen) =
        (Script::new(Settings::new().cases(2)).saving(&[700]), RefCell::new(vec![]));
    let findings = Script { listed: 3, ..script }.run(|source, _| {
        seen.borrow_mut().push(source);
        Act::Hold
    });
    assert_eq!((&seen.borrow()[..4], findings.tally.cases), (&[700, 0, 1, 2][..], 6));
}

#[test]
fn a_search_keeps_one_failure_of_each_kind() {
    let script = Script::new(Settings::new()).saving(&[150, 160, 250, 350, 450]);
    let findings = script.run(|source, _| match source / 100 {
        0 => Act::Hold,
        1 => Act::Judge([false, true]),
        2 => Act::Judge([true, false]),
        3 => Act::Err,
        _ => Act::Panic("too large"),
    });
    assert_eq!(
        failures(&findings),
        ["violated 100", "violated 200", "violated 300", "panicked 400"]
    );
    assert_eq!(findings.tally.cases, 5, "nothing is generated after a failure");
}

#[test]
fn shrinking_keeps_its_follow_up_though_another_fails_too() {
    let script = Script::new(Settings::new()).saving(&[900]);
    let findings = script.run(|source, _| Act::Judge([!(5..500).contains(&source), source < 100]));
    assert_eq!(failures(&findings), ["violated 100"]);
}

#[test]
fn an_error_that_passes_neither_hides_a_violation_nor_misleads_its_shrinking() {
    for phase in 0..7 {
        let findings = Script::new(Settings::new()).run(|source, call| match source {
            _ if call % 7 == phase => Act::Err,
            50.. => VIOLATE,
            _ => Act::Hold,
        });
        assert_eq!(failures(&findings)[0], "violated 50");
    }
}

#[test]
fn a_shrunk_case_that_does_not_repeat_gives_way_to_the_last_that_does() {
    let has_failed = Cell::new(false);
    let script = Script::new(Settings::new()).saving(&[900]);
    let findings = script.run(|source, _| match source {
        500.. => VIOLATE,
        0 if !has_failed.replace(true) => VIOLATE,
        _ => Act::Hold,
    });
    assert_eq!(failures(&findings), ["violated 900"]);
    assert_eq!(findings.failure().unwrap().unshrunk, Some(Unshrunk::Unsteady));
}

#[test]
fn a_failure_that_comes_and_goes_is_flaky_though_it_repeats_at_first() {
    let findings =
        Script::new(Settings::new()).run(|_, call| if call % 3 == 0 { Act::Hold } else { VIOLATE });
    assert_eq!(findings.verdict(), Verdict::Flaky);
}

#[test]
fn a_panic_that_leaves_state_behind_keeps_its_first_message() {
    let script = Script::new(Settings::new()).saving(&[7, 8]);
    let findings = script.run(|_, call| Act::Panic(if call == 1 { "first" } else { "poisoned" }));
    assert_eq!(failures(&findings), ["panicked 7"]);
    let failure = findings.failure().unwrap();
    assert!(format!("{:?}", failure.fault).contains("first"));
    assert_eq!(failure.hint, Some(Hint::LeavesState));
}

#[test]
fn shrinking_ends_with_its_time() {
    let shrunk = |shrink_time| {
        let script = Script::new(Settings { shrink_time, ..Settings::new() }).saving(&[900]);
        let findings = script.run(|source, _| {
            spend(2 * SECOND);
            if source < 333 { Act::Hold } else { VIOLATE }
        });
        let failure = findings.failure().unwrap();
        (failure.shrink_calls, failure.unshrunk, failures(&findings).remove(0))
    };
    assert_eq!(shrunk(None), (5, Some(Unshrunk::OutOfTime), "violated 900".into()));
    let (_, unshrunk, simplest) = shrunk(Some(600 * SECOND));
    assert_eq!((unshrunk, &*simplest), (None, "violated 333"));
    assert_eq!(shrunk(Some(Duration::ZERO)), (0, None, "violated 900".into()));
}

#[test]
fn a_rate_is_of_the_cases_that_are_not_trivial() {
    let script = Script { tolerate: Some(0.25), ..Script::new(Settings::new()) };
    let findings = script.run(|source, _| if source % 10 == 3 { VIOLATE } else { Act::Trivial });
    assert_eq!(findings.verdict(), Verdict::Violated);
    assert_eq!(findings.tally.violations, findings.tally.informative());
}

#[test]
fn under_a_rate_each_listed_source_counts_once_and_no_saved_case_does() {
    for settings in [Settings::new(), Settings::new().cases(0), Settings::new().time(SECOND)] {
        let mut script = Script::new(settings).saving(&[0]);
        script.plan.saved[0].recipe.supply = crate::choices::Supply::Listed(0);
        let script = Script { listed: 20, generates: false, tolerate: Some(0.05), ..script };
        let findings = script.run(|source, _| if source < 2 { VIOLATE } else { Act::Hold });
        let counts = (findings.tally.violations, findings.tally.cases);
        assert_eq!((findings.verdict(), counts), (Verdict::Held, (2, 20)));
    }
}
