//! One transform, and the evidence for each claim about it.

use std::time::Duration;

use super::candidates::{Candidate, Signature};
use super::claims::{Claim, Claims, Evidence};
use super::domain::{Domain, Trouble};
use super::inquiry::Inquiry;
use super::lab::{Ending, Lab, Mishap, Ticket};
use super::outputs::OutputType;
use super::trial::{Job, Record, Stage, Task};
use super::value::Value;
use crate::shrink::{Reply, ShrinkLimit, shrink};
use crate::sorting::sort_by;

/// Constants are fitted to so many cases.
const SAMPLES: usize = 12;

/// Screening takes so many cases, or for a slow function as few as the second number.
const SCREENING: (u64, u64) = (400, 20);

/// So many pairs of unrelated inputs, or as few, tell how often a claim holds by chance.
const CONTROLS: (u64, u64) = (200, 20);

/// Each of those two ends early once the function itself has taken this long.
const PATIENCE: Duration = Duration::from_millis(40);

const SHRINKING: (u64, Duration) = (3000, Duration::from_millis(120));

/// A source is a suspect if it violates a claim that has failed less than once in so many cases.
const SURPRISE: u64 = 20;
const MOST_SUSPECTS: usize = 1000;

/// A shown claim meets the source of each shown counterexample so many times, with other draws.
const HEARINGS: usize = 4;

/// A claim that holds for more unrelated inputs says too little, and its rare violations would be missed.
const MOST_CHANCE: f64 = 0.95;

/// A near miss fails at most this share as often as it does for unrelated inputs. A loose claim
/// comes near by accident, and must come much nearer.
const NEAR: f64 = 0.15;
const NEARER: f64 = 0.01;

/// A transform must change one source in so many, and one draw in so many. Else its test would be
/// close to vacuous.
const RAREST: (u64, u64) = (25, 200);

/// Each lead has one lane for its cases, one for its controls, and one for shrinking.
pub(super) const LANES: u64 = 3;

/// All that cases are run with.
pub(super) struct Bench<'a, 's> {
    pub lab: Lab<'a, 's>,
    pub domain: Domain<'a>,
    pub inquiry: &'a Inquiry,
    /// The cases for each relation. If the user set that, no step is cut short by the clock.
    pub budget: Option<u64>,
    /// Cases whose source broke a claim that seldom breaks. Such a source tends to break others.
    pub suspects: Vec<Ticket>,
}

pub(super) struct Tally {
    pub claim: Claim,
    /// Those in which the follow-up differs from the source.
    pub cases: u64,
    pub violations: u64,
    /// The first case that violates it.
    violated_at: Option<Ticket>,
    pub largest_gap: f64,
    /// The share of unrelated inputs for which it holds.
    pub chance: f64,
}

impl Tally {
    #[inline]
    pub fn is_near_miss(&self) -> bool {
        let rate = self.violations as f64 / self.cases as f64;
        let near = if self.claim.is_exact() { NEAR } else { NEARER };
        self.violations > 0 && rate <= near * (1.0 - self.chance)
    }

    #[inline]
    fn is_seldom_violated(&self) -> bool {
        self.violations * SURPRISE < self.cases
    }

    #[inline]
    fn is_hopeless(&self) -> bool {
        self.violations as f64 > 4.0 + 1.5 * NEAR * self.cases as f64
    }
}

/// The follow-ups that a printed transform must skip.
#[derive(Clone, Copy, Default)]
pub(super) struct Fence {
    pub of_assumption: bool,
    pub of_guards: bool,
}

pub(super) struct Lead {
    pub candidate: Candidate,
    /// The strongest first. Empty once the transform is given up.
    pub tallies: Vec<Tally>,
    pub fence: Fence,
    /// The time that the function took on its cases.
    pub busy: Duration,
    pub suspects_tried: usize,
    /// Whether it was given up because a follow-up was an error, panicked or hung.
    pub leaves_domain: bool,
    lane: u64,
    draws: u64,
    sources: u64,
    changed: u64,
    is_useless: bool,
}

impl Lead {
    /// Tries every claim on a few hundred cases, and keeps those that hold or nearly do.
    #[inline]
    pub fn screen(
        bench: &mut Bench<'_, '_>,
        (lane, candidate): (u64, Candidate),
        signature: Signature<'_>,
        output: &OutputType,
    ) -> Self {
        let mut lead = Self {
            candidate,
            tallies: Vec::new(),
            fence: Fence::default(),
            busy: Duration::ZERO,
            suspects_tried: 0,
            leaves_domain: false,
            lane,
            draws: 0,
            sources: 0,
            changed: 0,
            is_useless: false,
        };
        let samples = lead.samples(bench, output);
        let claims = Claims::about(&lead.candidate, signature, output, &samples).into_iter();
        lead.tallies.extend(claims.map(|claim| Tally {
            claim,
            cases: 0,
            violations: 0,
            violated_at: None,
            largest_gap: 0.0,
            chance: 0.0,
        }));

        let (busy, before) = (bench.lab.busy, lead.changed);
        while !lead.tallies.is_empty() && bench.wants(lead.changed - before, SCREENING, busy) {
            lead.check(bench, None);
            lead.tallies.retain(|tally| !tally.is_hopeless());
        }
        lead.control(bench);
        lead.tallies.retain(|tally| tally.chance <= MOST_CHANCE && tally.cases >= SCREENING.1);
        sort_by(&mut lead.tallies, &|a, b| a.claim.strength.cmp(&b.claim.strength));
        lead
    }

    /// The position of the strongest claim that stands. Behind one that is seldom violated, a
    /// weaker one would rest on those few cases alone.
    #[inline]
    pub fn standing(&self) -> Option<usize> {
        let position = self.tallies.iter().position(|tally| tally.violations == 0)?;
        let strength = self.tallies[position].claim.strength;
        let overshadows =
            |tally: &Tally| tally.claim.strength < strength && tally.is_seldom_violated();
        (!self.tallies.iter().any(overshadows)).then_some(position)
    }

    #[inline]
    pub fn held(&self) -> Option<&Tally> {
        self.standing().map(|position| &self.tallies[position])
    }

    /// The strongest claim that nearly holds. One that does hold explains its violations.
    #[inline]
    pub fn near_miss(&self) -> Option<&Tally> {
        self.tallies.iter().find(|tally| tally.is_near_miss()).filter(|_| self.held().is_none())
    }

    /// The share of sources that the transform changes.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.changed as f64 / self.sources.max(1) as f64
    }

    /// Runs the next case against every claim, or `only` one, which meets the suspects first.
    #[inline]
    pub fn check(&mut self, bench: &mut Bench<'_, '_>, only: Option<usize>) {
        let suspect = only.and(bench.suspects.get(self.suspects_tried).copied());
        self.suspects_tried += usize::from(suspect.is_some());
        let (ticket, mut is_surprising) = (suspect.unwrap_or(self.ticket()), false);
        let mut tallies = std::mem::take(&mut self.tallies);
        let range = only.map_or(0..tallies.len(), |only| only..only + 1);
        let differs = self.next(bench, (ticket, None), &mut |evidence| {
            for tally in &mut tallies[range.clone()] {
                if let Some(gap) = tally.claim.judge(evidence) {
                    tally.largest_gap = tally.largest_gap.max(gap);
                } else {
                    tally.violations += 1;
                    tally.violated_at.get_or_insert(ticket);
                    is_surprising |= tally.is_seldom_violated();
                }
            }
        });
        if is_surprising && suspect.is_none() && bench.suspects.len() < MOST_SUSPECTS {
            bench.suspects.push(ticket);
        }
        if only.is_some_and(|only| tallies[only].violations > 0) {
            self.suspects_tried = 0;
        }
        tallies[range].iter_mut().for_each(|tally| tally.cases += u64::from(differs));
        if !self.is_useless {
            self.tallies = tallies;
        }
    }

    /// Whether the standing claim survives a few cases with this source. If not, it stands no more.
    #[inline]
    pub fn survives(&mut self, bench: &mut Bench<'_, '_>, source: &[Value]) -> bool {
        let Some(position) = self.standing() else { return true };
        let (mut tallies, mut holds) = (std::mem::take(&mut self.tallies), true);
        // A source that the transform leaves as it is must not count against its reach.
        let reach = (self.sources, self.changed);
        for _ in 0..HEARINGS {
            self.next(bench, (self.ticket(), Some(source)), &mut |evidence| {
                holds &= tallies[position].claim.judge(evidence).is_some();
            });
            (self.sources, self.changed) = reach;
        }
        tallies[position].violations += u64::from(!holds);
        if !self.is_useless {
            self.tallies = tallies;
        }
        holds && !self.is_useless
    }

    /// The simplest case that violates a claim, with its values shown.
    #[inline]
    pub fn counterexample(&self, bench: &mut Bench<'_, '_>, tally: &Tally) -> Option<Record> {
        let (ticket, mut attempt) = (tally.violated_at?, Ticket { lane: self.lane + 2, number: 0 });
        let time = if bench.budget.is_some() { Duration::MAX } else { SHRINKING.1 };
        let mut violation = |earlier, shows| {
            let (mut is_violated, domain) = (false, &bench.domain);
            let judge = &mut |case: &Evidence<'_>| is_violated = tally.claim.judge(case).is_none();
            let task = Task::Relate { candidate: &self.candidate, stranger: None, judge };
            let job = Job { source: None, task, admits: &|_, input| domain.admits(input), shows };
            attempt.number += 1;
            let (_, record, choices) = bench.lab.record(ticket, (attempt, earlier), job);
            is_violated.then_some((record, choices))
        };
        let (_, choices) = violation(None, false)?;
        let budget = ShrinkLimit { calls: SHRINKING.0, time };
        let shrunk = shrink(choices, budget, &mut |choices| {
            violation(Some(choices), false).map_or(Reply::Passes, |(_, made)| Reply::Fails(made))
        });
        violation(Some(shrunk.choices), true).map(|(record, _)| record)
    }

    /// The first number of each output, for some cases in which it changes.
    #[inline]
    fn samples(&mut self, bench: &mut Bench<'_, '_>, output: &OutputType) -> Vec<(f64, f64)> {
        let mut samples = Vec::new();
        let has_numbers = output.shape.as_ref().is_some_and(|shape| shape.number().is_some());
        while has_numbers
            && self.candidate.fits_constants()
            && !self.is_useless
            && samples.len() < SAMPLES
            && self.changed < 3 * SAMPLES as u64
        {
            let mut sample = None;
            let differs = self.next(bench, (self.ticket(), None), &mut |evidence| {
                sample = evidence.outputs.values().and_then(|[source, follow_up]| {
                    source.first_number().zip(follow_up.first_number())
                });
            });
            samples.extend(sample.filter(|(a, b)| differs && a != b));
        }
        samples
    }

    #[inline]
    fn control(&mut self, bench: &mut Bench<'_, '_>) {
        let (busy, count) = (bench.lab.busy, bench.domain.sound.len());
        let (mut number, mut judged) = (0, 0.0);
        while !self.tallies.is_empty() && bench.wants(number, CONTROLS, busy) {
            // Large primes scatter the two positions, each in its own way.
            let [source, stranger] = [7919, 104_729]
                .map(|prime| &*bench.domain.sound[(number as usize + 1) * prime % count]);
            let judge = &mut |evidence: &Evidence<'_>| {
                judged += 1.0;
                for tally in &mut self.tallies {
                    let holds = f64::from(tally.claim.judge(evidence).is_some());
                    tally.chance += (holds - tally.chance) / judged;
                }
            };
            let task = Task::Relate { candidate: &self.candidate, stranger: Some(stranger), judge };
            let job = Job { source: Some(source), task, admits: &|_, _| true, shows: false };
            bench.lab.run(Ticket { lane: self.lane + 1, number }, job);
            number += 1;
        }
    }

    #[inline]
    fn ticket(&self) -> Ticket {
        Ticket { lane: self.lane, number: self.draws }
    }

    /// Runs the next case, with the draws of `like` and the `source`, if there is one. Says whether it
    /// was judged on a follow-up that differs.
    #[inline]
    fn next(
        &mut self,
        bench: &mut Bench<'_, '_>,
        (like, source): (Ticket, Option<&[Value]>),
        judge: &mut dyn FnMut(&Evidence<'_>),
    ) -> bool {
        let Bench { lab, domain, inquiry, .. } = bench;
        // Beyond the guards a follow-up may still be fine, and then it needs no fence.
        let is_fenced = self.fence.of_guards || domain.is_costly();
        let admits = &|call, input: &[Value]| match call {
            0 => domain.admits_source(input),
            _ => !is_fenced || domain.admits(input),
        };
        let task = Task::Relate { candidate: &self.candidate, stranger: None, judge };
        let job = Job { source, task, admits, shows: false };
        let (ending, record) = lab.run_like(like, self.ticket(), job);
        self.busy += record.cost;
        let Record { stage, inputs: [source, follow_up], differs, .. } = record;
        let differs = differs && matches!(ending, Ending::Reached(Stage::Judged));
        self.draws += 1;
        self.sources += u64::from(!matches!(stage, Stage::Drawing | Stage::Drawn));
        self.changed += u64::from(differs);

        match ending {
            Ending::Reached(Stage::Derived) => {
                self.fence.of_assumption = true;
                self.is_useless |= inquiry.assumption.as_ref().is_some_and(|own| own.uses_fixture);
            }
            Ending::Reached(Stage::Assumed) => self.fence.of_guards = true,
            Ending::Reached(Stage::Refused) => self.leaves_domain = true,
            Ending::Reached(_) => {}
            Ending::Mishap(0, mishap) => domain.learn(Trouble { input: source, mishap }),
            Ending::Mishap(..) if stage == Stage::Derived => self.is_useless = true,
            Ending::Mishap(..) if !domain.admits(&follow_up) => self.fence.of_guards = true,
            // The suggestions are to be ignored for such a panic anyway.
            Ending::Mishap(_, Mishap::Panic(_)) if domain.unguarded().is_some() => {}
            Ending::Mishap(_, mishap) => {
                self.fence.of_guards = true;
                let is_guarded = domain.exclude(&follow_up, !inquiry.has_input);
                self.leaves_domain |= !is_guarded;
                if is_guarded && !inquiry.has_input {
                    domain.troubles.push(Trouble { input: follow_up, mishap });
                }
            }
        }
        self.is_useless |= self.leaves_domain
            || lab.halt.is_some() && self.changed < SCREENING.0
            || self.sources > (self.changed + 4) * RAREST.0
            || self.draws > (self.changed + 4) * RAREST.1;
        differs
    }
}

impl Bench<'_, '_> {
    #[inline]
    pub fn wants(&self, done: u64, (most, least): (u64, u64), busy: Duration) -> bool {
        let is_patient = self.budget.is_some() || self.lab.busy - busy < PATIENCE;
        self.lab.halt.is_none() && done < most && (done < least || is_patient)
    }
}
