//! One transform, and the evidence for each claim about it.

use std::time::{Duration, Instant};

use super::claims::Claim;
use super::descriptor::SearchDescriptor;
use super::domain::{Domain, Trouble};
use super::outputs::{Observation, OutputType};
use super::transforms::{InputTransform, Signature};
use super::trial::{Goal, Job, Milestone, Record};
use super::trials::{CaseId, CaseResult, Problem, Trials};
use super::value::Value;
use crate::choices::Recipe;
use crate::execute::Purpose;
use crate::shrink::{Reply, ShrinkLimit, shrink};
use crate::sorting::sort_by;

/// Constants are fitted to so many cases.
const SAMPLES: usize = 12;

/// Screening takes so many cases, or for a slow function as few as the second number.
const SCREENING: (u64, u64) = (400, 20);

/// So many pairs of unrelated inputs, or as few, tell how often a claim holds by chance.
const CONTROLS: (u64, u64) = (200, 20);

/// Each of those two ends early once the function itself has taken this long.
const TIME_PER_STEP: Duration = Duration::from_millis(40);

const SHRINKING: (u64, Duration) = (3000, Duration::from_millis(120));

/// A source is a suspect if it violates a claim that has failed less than once in so many cases.
const SURPRISE: u64 = 20;
const MOST_SUSPECTS: usize = 1000;

/// A shown claim meets the source of each shown counterexample so many times, with other draws.
const DRAWS_PER_SOURCE: usize = 4;

/// A claim that holds for more unrelated inputs says too little, and its rare violations would be missed.
const MOST_CHANCE: f64 = 0.95;

/// A near miss fails at most this share as often as it does for unrelated inputs. A loose claim
/// comes near by accident, and must come much nearer.
const NEAR: f64 = 0.25;
const NEARER: f64 = 0.01;

/// A transform must change one source in so many, and one draw in so many. Else its test would be
/// close to vacuous.
const RAREST: (u64, u64) = (25, 200);

/// Each hypothesis has one lane for its cases, one for its controls, and one for shrinking.
pub(super) const LANES: u64 = 3;

/// All that cases are run with.
pub(super) struct SearchContext<'a, 's> {
    pub trials: Trials<'a, 's>,
    pub domain: Domain<'a>,
    pub descriptor: &'a SearchDescriptor,
    /// The cases for each relation. If the user set that, no step is cut short by the clock.
    pub budget: Option<u64>,
    /// Cases whose source broke a claim that seldom breaks. Such a source tends to break others.
    pub suspects: Vec<CaseId>,
}

pub(super) struct ClaimStats {
    pub claim: Claim,
    /// Those in which the follow-up differs from the source.
    pub cases: u64,
    pub violations: u64,
    /// The first case that violates it.
    violated_at: Option<CaseId>,
    pub largest_gap: f64,
    /// The share of unrelated inputs for which it holds.
    pub chance: f64,
}

impl ClaimStats {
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
pub(super) struct FollowUpFilter {
    pub of_assumption: bool,
    pub of_guards: bool,
}

pub(super) struct Hypothesis {
    pub transform: InputTransform,
    /// The strongest first. Empty once the transform is given up.
    pub claims: Vec<ClaimStats>,
    pub filter: FollowUpFilter,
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

impl Hypothesis {
    /// Tries every claim on a few hundred cases, and keeps those that hold or nearly do.
    #[inline]
    pub fn screen(
        context: &mut SearchContext<'_, '_>,
        (lane, transform): (u64, InputTransform),
        signature: Signature<'_>,
        output: &OutputType,
    ) -> Self {
        let mut hypothesis = Self {
            transform,
            claims: Vec::new(),
            filter: FollowUpFilter::default(),
            busy: Duration::ZERO,
            suspects_tried: 0,
            leaves_domain: false,
            lane,
            draws: 0,
            sources: 0,
            changed: 0,
            is_useless: false,
        };
        let samples = hypothesis.samples(context, output);
        let mut claims = Claim::all_for(&hypothesis.transform, signature, output, &samples);
        // The characters of text must be asked for with `observe`, and an attribute has only one.
        if output.is_text && context.descriptor.has_observe {
            claims.retain(|claim| !claim.is_of_elements());
        }
        hypothesis.claims.extend(claims.into_iter().map(|claim| ClaimStats {
            claim,
            cases: 0,
            violations: 0,
            violated_at: None,
            largest_gap: 0.0,
            chance: 0.0,
        }));

        let (busy, before) = (context.trials.busy, hypothesis.changed);
        while !hypothesis.claims.is_empty()
            && context.wants(hypothesis.changed - before, SCREENING, busy)
        {
            hypothesis.check(context, None);
            hypothesis.claims.retain(|stats| !stats.is_hopeless());
        }
        hypothesis.control(context);
        hypothesis.claims.retain(|stats| stats.chance <= MOST_CHANCE && stats.cases >= SCREENING.1);
        sort_by(&mut hypothesis.claims, &|a, b| a.claim.strength().cmp(&b.claim.strength()));
        hypothesis
    }

    /// The position of the strongest claim that stands. Behind one that is seldom violated, a
    /// weaker one would rest on those few cases alone.
    #[inline]
    pub fn standing(&self) -> Option<usize> {
        let position = self.claims.iter().position(|stats| stats.violations == 0)?;
        let strength = self.claims[position].claim.strength();
        let overshadows =
            |stats: &ClaimStats| stats.claim.strength() < strength && stats.is_seldom_violated();
        (!self.claims.iter().any(overshadows)).then_some(position)
    }

    #[inline]
    pub fn held(&self) -> Option<&ClaimStats> {
        self.standing().map(|position| &self.claims[position])
    }

    /// The strongest claim that nearly holds. One that does hold explains its violations.
    #[inline]
    pub fn near_miss(&self) -> Option<&ClaimStats> {
        self.claims.iter().find(|stats| stats.is_near_miss()).filter(|_| self.held().is_none())
    }

    /// The share of sources that the transform changes.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.changed as f64 / self.sources.max(1) as f64
    }

    /// Runs the next case against every claim, or `only` one, which meets the suspects first.
    #[inline]
    pub fn check(&mut self, context: &mut SearchContext<'_, '_>, only: Option<usize>) {
        let suspect = only.and(context.suspects.get(self.suspects_tried).copied());
        self.suspects_tried += usize::from(suspect.is_some());
        let (id, mut is_surprising) = (suspect.unwrap_or(self.id()), false);
        let mut claims = std::mem::take(&mut self.claims);
        let range = only.map_or(0..claims.len(), |only| only..only + 1);
        let differs = self.next(context, (id, None), &mut |observation| {
            for stats in &mut claims[range.clone()] {
                if let Some(gap) = stats.claim.judge(observation) {
                    stats.largest_gap = stats.largest_gap.max(gap);
                } else {
                    stats.violations += 1;
                    stats.violated_at.get_or_insert(id);
                    is_surprising |= stats.is_seldom_violated();
                }
            }
        });
        if is_surprising && suspect.is_none() && context.suspects.len() < MOST_SUSPECTS {
            context.suspects.push(id);
        }
        if only.is_some_and(|only| claims[only].violations > 0) {
            self.suspects_tried = 0;
        }
        claims[range].iter_mut().for_each(|stats| stats.cases += u64::from(differs));
        if !self.is_useless {
            self.claims = claims;
        }
    }

    /// Whether the standing claim survives a few cases with this source. If not, it stands no more.
    #[inline]
    pub fn survives(&mut self, context: &mut SearchContext<'_, '_>, source: &[Value]) -> bool {
        let Some(position) = self.standing() else { return true };
        let (mut claims, mut holds) = (std::mem::take(&mut self.claims), true);
        // A source that the transform leaves as it is must not count against its reach.
        let reach = (self.sources, self.changed);
        for _ in 0..DRAWS_PER_SOURCE {
            self.next(context, (self.id(), Some(source)), &mut |observation| {
                holds &= claims[position].claim.judge(observation).is_some();
            });
            (self.sources, self.changed) = reach;
        }
        claims[position].violations += u64::from(!holds);
        if !self.is_useless {
            self.claims = claims;
        }
        holds && !self.is_useless
    }

    /// The simplest case that violates a claim, with its values shown.
    #[inline]
    pub fn counterexample(
        &self,
        context: &mut SearchContext<'_, '_>,
        stats: &ClaimStats,
    ) -> Option<Record> {
        let (id, mut attempt) = (stats.violated_at?, CaseId { lane: self.lane + 2, number: 0 });
        let time = if context.budget.is_some() { Duration::MAX } else { SHRINKING.1 };
        let mut violation = |played, purpose| {
            let (mut is_violated, domain) = (false, &context.domain);
            let judge =
                &mut |case: &Observation<'_>| is_violated = stats.claim.judge(case).is_none();
            let goal = Goal::Relate { transform: &self.transform, unrelated: None, judge };
            let job = Job { source: None, goal, admits: &|_, input| domain.admits(input), purpose };
            attempt.number += 1;
            let (_, record) = context.trials.run_like(id, attempt, played, job);
            is_violated.then_some(record)
        };
        let Recipe { supply, choices } = violation(None, Purpose::Shrinking)?.evidence.recipe?;
        let limit = ShrinkLimit { calls: SHRINKING.0, time, clock: Instant::now };
        let shrunk = shrink(choices, limit, &mut |choices| {
            let record = violation(Some(Recipe { supply, choices }), Purpose::Shrinking);
            let recipe = record.and_then(|record| record.evidence.recipe);
            recipe.map_or(Reply::Passes, |recipe| Reply::Fails(recipe.choices))
        });
        violation(Some(Recipe { supply, choices: shrunk.choices }), Purpose::Check)
    }

    /// The first number of each output, for some cases in which it changes.
    #[inline]
    fn samples(
        &mut self,
        context: &mut SearchContext<'_, '_>,
        output: &OutputType,
    ) -> Vec<(f64, f64)> {
        let mut samples = Vec::new();
        let has_numbers = output.shape.as_ref().is_some_and(|shape| shape.number().is_some());
        while has_numbers
            && !self.transform.action.is_period()
            && !self.transform.action.needs_output()
            && !self.is_useless
            && samples.len() < SAMPLES
            && self.changed < 3 * SAMPLES as u64
        {
            let mut sample = None;
            let differs = self.next(context, (self.id(), None), &mut |observation| {
                sample = observation.outputs.values().and_then(|[source, follow_up]| {
                    source.first_number().zip(follow_up.first_number())
                });
            });
            samples.extend(sample.filter(|(a, b)| differs && a != b));
        }
        samples
    }

    #[inline]
    fn control(&mut self, context: &mut SearchContext<'_, '_>) {
        let (busy, count) = (context.trials.busy, context.domain.sound.len());
        let (mut number, mut judged) = (0, 0.0);
        while !self.claims.is_empty() && context.wants(number, CONTROLS, busy) {
            // Large primes scatter the two positions, each in its own way.
            let [source, unrelated] = [7919, 104_729]
                .map(|prime| &*context.domain.sound[(number as usize + 1) * prime % count]);
            let judge = &mut |observation: &Observation<'_>| {
                judged += 1.0;
                for stats in &mut self.claims {
                    let holds = f64::from(stats.claim.judge(observation).is_some());
                    stats.chance += (holds - stats.chance) / judged;
                }
            };
            let goal =
                Goal::Relate { transform: &self.transform, unrelated: Some(unrelated), judge };
            let job =
                Job { source: Some(source), goal, admits: &|_, _| true, purpose: Purpose::Search };
            context.trials.run(CaseId { lane: self.lane + 1, number }, job);
            number += 1;
        }
    }

    #[inline]
    fn id(&self) -> CaseId {
        CaseId { lane: self.lane, number: self.draws }
    }

    /// Runs the next case, with the draws of `like` and the `source`, if there is one. Says whether it
    /// was judged on a follow-up that differs.
    #[inline]
    fn next(
        &mut self,
        context: &mut SearchContext<'_, '_>,
        (like, source): (CaseId, Option<&[Value]>),
        judge: &mut dyn FnMut(&Observation<'_>),
    ) -> bool {
        let SearchContext { trials, domain, descriptor, .. } = context;
        // Beyond the guards a follow-up may still be fine, and then it needs no filter.
        let is_filtered = self.filter.of_guards || domain.is_costly();
        let admits = &|call, input: &[Value]| match call {
            0 => domain.admits_source(input),
            _ => !is_filtered || domain.admits(input),
        };
        let goal = Goal::Relate { transform: &self.transform, unrelated: None, judge };
        let job = Job { source, goal, admits, purpose: Purpose::Search };
        let (result, record) = trials.run_like(like, self.id(), None, job);
        self.busy += record.cost;
        let Record { milestone, inputs: [source, follow_up], differs, .. } = record;
        let differs = differs && matches!(result, CaseResult::Reached(Milestone::Judged));
        self.draws += 1;
        self.sources += u64::from(!matches!(milestone, Milestone::Drawing | Milestone::Drawn));
        self.changed += u64::from(differs);

        match result {
            CaseResult::Reached(Milestone::Derived) => {
                self.filter.of_assumption = true;
                self.is_useless |=
                    descriptor.assumption.as_ref().is_some_and(|own| own.uses_fixture);
            }
            CaseResult::Reached(Milestone::Assumed) => self.filter.of_guards = true,
            CaseResult::Reached(Milestone::Refused) => self.leaves_domain = true,
            CaseResult::Reached(_) => {}
            CaseResult::Problem(0, problem) => domain.learn(Trouble { input: source, problem }),
            CaseResult::Problem(..) if milestone == Milestone::Derived => self.is_useless = true,
            CaseResult::Problem(..) if !domain.admits(&follow_up) => self.filter.of_guards = true,
            // The suggestions are to be ignored for such a panic anyway.
            CaseResult::Problem(_, Problem::Panic(_)) if domain.unguarded().is_some() => {}
            CaseResult::Problem(_, problem) => {
                self.filter.of_guards = true;
                let is_guarded = domain.exclude(&follow_up, !descriptor.has_input);
                self.leaves_domain |= !is_guarded;
                if is_guarded && !descriptor.has_input {
                    domain.troubles.push(Trouble { input: follow_up, problem });
                }
            }
        }
        self.is_useless |= self.leaves_domain
            || trials.halt.is_some() && self.changed < SCREENING.0
            || self.sources > (self.changed + 4) * RAREST.0
            || self.draws > (self.changed + 4) * RAREST.1;
        differs
    }
}

impl SearchContext<'_, '_> {
    #[inline]
    pub fn wants(&self, done: u64, (most, least): (u64, u64), busy: Duration) -> bool {
        let has_time = self.budget.is_some() || self.trials.busy - busy < TIME_PER_STEP;
        self.trials.halt.is_none() && done < most && (done < least || has_time)
    }
}
