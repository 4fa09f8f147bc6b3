//! One transform, and the evidence for each claim about it.

use std::time::{Duration, Instant};

use super::candidates::{Candidate, Signature};
use super::claims::{Claim, Claims, Evidence, Strength};
use super::domain::{Domain, Trouble};
use super::lab::{Ending, Lab, Mishap, Ticket};
use super::names::Inquiry;
use super::outputs::OutputType;
use super::trial::{Job, Record, Stage, Task};
use super::value::Value;
use crate::shrink::{Budget, Reply, shrink};

/// Constants are fitted to so many cases.
const SAMPLES: usize = 12;

/// Screening takes so many cases, or for a slow function as few as the second number.
const SCREENING: (u64, u64) = (400, 20);

/// So many pairs of unrelated inputs, or as few, tell how often a claim holds by chance.
const CONTROLS: (u64, u64) = (200, 20);

/// A claim that holds for more of them says too little, and its rare violations would be missed.
const MOST_CHANCE: f64 = 0.95;

/// A near miss fails at most this share as often as it does for unrelated inputs. A claim that says
/// less than which elements the output has comes near by accident, and must come much nearer.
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
    /// How long each step of a lead may take once it has its least number of cases.
    pub patience: Duration,
}

pub(super) struct Tally {
    pub claim: Claim,
    /// Those in which the follow-up differs from the source.
    pub cases: u64,
    pub violations: u64,
    /// The number of the first case that violates it.
    violated_at: u64,
    pub largest_gap: f64,
    /// The share of unrelated inputs for which it holds.
    pub chance: f64,
}

impl Tally {
    pub fn is_near_miss(&self) -> bool {
        let rate = self.violations as f64 / self.cases as f64;
        let near = if self.claim.strength <= Strength::Elements { NEAR } else { NEARER };
        self.violations > 0 && rate <= near * (1.0 - self.chance)
    }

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
    lane: u64,
    draws: u64,
    sources: u64,
    changed: u64,
    is_useless: bool,
}

impl Lead {
    /// Tries every claim on a few hundred cases, and keeps those that hold or nearly do.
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
            violated_at: 0,
            largest_gap: 0.0,
            chance: 0.0,
        }));

        let (started, before) = (Instant::now(), lead.changed);
        while !lead.tallies.is_empty() && bench.wants(lead.changed - before, SCREENING, started) {
            lead.check(bench, None);
            lead.tallies.retain(|tally| !tally.is_hopeless());
        }
        lead.control(bench);
        lead.tallies.retain(|tally| tally.chance <= MOST_CHANCE && tally.cases >= SCREENING.1);
        for sorted in 1..lead.tallies.len() {
            let strength = lead.tallies[sorted].claim.strength;
            let place = lead.tallies[..sorted].partition_point(|t| t.claim.strength <= strength);
            lead.tallies[place..=sorted].rotate_right(1);
        }
        lead
    }

    /// The position of the strongest claim that stands. Behind one that fails less than once in a
    /// hundred, a weaker one would rest on those rare cases alone.
    pub fn standing(&self) -> Option<usize> {
        let position = self.tallies.iter().position(|tally| tally.violations == 0)?;
        let is_rare = |tally: &Tally| tally.violations * 100 < tally.cases;
        (!self.tallies[..position].iter().any(is_rare)).then_some(position)
    }

    /// The strongest claim that nearly holds, unless one as strong does hold. A weaker one that holds
    /// explains all but the rarest violations.
    pub fn near_miss(&self) -> Option<&Tally> {
        let held = self.standing().map(|position| self.tallies[position].claim.strength);
        let miss = self.tallies.iter().find(|tally| tally.is_near_miss())?;
        let is_rare = (miss.violations as f64) < 2.0 * NEARER * miss.cases as f64;
        held.is_none_or(|held| miss.claim.strength < held && is_rare).then_some(miss)
    }

    /// The share of sources that the transform changes.
    pub fn reach(&self) -> f64 {
        self.changed as f64 / self.sources.max(1) as f64
    }

    /// Runs the next case against every claim, or `only` one.
    pub fn check(&mut self, bench: &mut Bench<'_, '_>, only: Option<usize>) {
        let mut tallies = std::mem::take(&mut self.tallies);
        let (number, range) = (self.draws, only.map_or(0..tallies.len(), |only| only..only + 1));
        let differs = self.next(bench, &mut |evidence| {
            for tally in &mut tallies[range.clone()] {
                match tally.claim.judge(evidence) {
                    Some(gap) => tally.largest_gap = tally.largest_gap.max(gap),
                    None if tally.violations == 0 => {
                        (tally.violations, tally.violated_at) = (1, number)
                    }
                    None => tally.violations += 1,
                }
            }
        });
        tallies[range].iter_mut().for_each(|tally| tally.cases += u64::from(differs));
        if !self.is_useless {
            self.tallies = tallies;
        }
    }

    /// The simplest case that violates a claim, with its values shown.
    pub fn counterexample(&self, bench: &mut Bench<'_, '_>, tally: &Tally) -> Option<Record> {
        let ticket = Ticket { lane: self.lane, number: tally.violated_at };
        let (mut attempt, time) = (Ticket { lane: self.lane + 2, number: 0 }, bench.patience);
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
        let budget = Budget { calls: 3000, time: time.saturating_mul(3) };
        let shrunk = shrink(choices, budget, &mut |choices| {
            violation(Some(choices), false).map_or(Reply::Passes, |(_, made)| Reply::Fails(made))
        });
        violation(Some(shrunk.choices), true).map(|(record, _)| record)
    }

    /// The first number of each output, for some cases.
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
            let differs = self.next(bench, &mut |evidence| {
                sample = evidence.outputs.values().and_then(|[source, follow_up]| {
                    source.first_number().zip(follow_up.first_number())
                });
            });
            samples.extend(sample.filter(|_| differs));
        }
        samples
    }

    fn control(&mut self, bench: &mut Bench<'_, '_>) {
        let (started, count) = (Instant::now(), bench.domain.sound.len());
        let (mut number, mut judged) = (0, 0.0);
        while !self.tallies.is_empty() && bench.wants(number, CONTROLS, started) {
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

    /// Runs the next case, and says whether it was judged on a follow-up that differs.
    fn next(&mut self, bench: &mut Bench<'_, '_>, judge: &mut dyn FnMut(&Evidence<'_>)) -> bool {
        let Bench { lab, domain, inquiry, .. } = bench;
        // Beyond the guards a follow-up may still be fine, and then it needs no fence.
        let is_fenced = self.fence.of_guards || domain.is_costly();
        let admits = &|call, input: &[Value]| match call {
            0 => domain.admits_source(input),
            _ => !is_fenced || domain.admits(input),
        };
        let task = Task::Relate { candidate: &self.candidate, stranger: None, judge };
        let job = Job { source: None, task, admits, shows: false };
        let (ending, record) = lab.run(Ticket { lane: self.lane, number: self.draws }, job);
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
            Ending::Reached(Stage::Refused) => self.is_useless = true,
            Ending::Reached(_) => {}
            Ending::Mishap(0, mishap) => domain.learn(Trouble { input: source, mishap }),
            Ending::Mishap(..) if stage == Stage::Derived => self.is_useless = true,
            Ending::Mishap(..) if !domain.admits(&follow_up) => self.fence.of_guards = true,
            // The suggestions are to be ignored for such a panic anyway.
            Ending::Mishap(_, Mishap::Panic(_)) if domain.unguarded().is_some() => {}
            Ending::Mishap(_, mishap) => {
                self.fence.of_guards = true;
                let is_guarded = domain.exclude(&follow_up, !inquiry.has_input);
                self.is_useless |= !is_guarded;
                if is_guarded && !inquiry.has_input {
                    domain.troubles.push(Trouble { input: follow_up, mishap });
                }
            }
        }
        self.is_useless |= lab.halt.is_some() && self.changed < SCREENING.0
            || self.sources > (self.changed + 4) * RAREST.0
            || self.draws > (self.changed + 4) * RAREST.1;
        differs
    }
}

impl Bench<'_, '_> {
    fn wants(&self, done: u64, (most, least): (u64, u64), started: Instant) -> bool {
        self.lab.halt.is_none()
            && done < most
            && (done < least || started.elapsed() < self.patience)
    }
}
