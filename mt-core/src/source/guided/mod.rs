//! Mutants of the cases that did something new, in turn with plain cases.
//!
//! Guidance wins where there is feedback to follow, and loses where there is none, since a mutant
//! costs more and is less varied. So the two share the time, by what guidance still yields.

#[cfg(mt_fuzz)]
mod corpus;
mod pool;

use std::time::{Duration, Instant};

#[cfg(mt_fuzz)]
pub(crate) use self::corpus::{Corpus, Persistent};
use self::pool::Pool;
use super::CaseSource;
use crate::choices::{Bits, Choice, Recipe, Supply};
use crate::execute::{Execution, Executor, Family, Purpose, Request, Start, Status};
use crate::mutate::mutate;

/// The share of the time that guidance gets: while it yields, once it does not, and with no feedback.
const SHARES: [f64; 3] = [0.5, 0.35, 0.02];

/// Most faults need no guidance. So plain cases come first: so many, or else for this long.
const LEAD: (u64, Duration) = (if cfg!(mt_fuzz) { 5000 } else { 1000 }, Duration::from_millis(30));

/// So many fresh cases go before the seeds, to show whether most are skipped.
const FIRST_FRESH: u64 = 16;

/// Far beyond the blocks of the plain cases, so that the two draw different values.
const FIRST_NUMBER: u64 = 1 << 40;

pub(crate) struct Guided<'a> {
    plain: &'a mut dyn CaseSource,
    /// Cases to start from, the next last.
    seeds: Vec<Recipe>,
    pool: Pool,
    bits: Bits,
    /// Without one, all cases after the lead are guided, and a seed always gives the same.
    clock: Option<fn() -> Instant>,
    asked: Option<Instant>,
    /// Once a hang or a crash is known, every case is guided, and this picks operands to leave alone.
    sieve: Option<u64>,
    /// Whether the latest case was guided, and as an index, which of these two counts it.
    is_guided: bool,
    spent: [Duration; 2],
    cases: [u64; 2],
    skipped: u64,
    /// The count of guided cases at the latest gain.
    last_gain: u64,
}

impl<'a> Guided<'a> {
    pub fn new(
        plain: &'a mut dyn CaseSource,
        seeds: Vec<Recipe>,
        seed: u64,
        clock: Option<fn() -> Instant>,
    ) -> Self {
        Self {
            plain,
            seeds,
            pool: Pool::default(),
            bits: Bits::seeded(seed),
            clock,
            asked: None,
            sieve: None,
            is_guided: false,
            spent: [Duration::ZERO; 2],
            cases: [0; 2],
            skipped: 0,
            last_gain: 0,
        }
    }

    fn is_turn_of_guidance(&mut self) -> bool {
        let Some(clock) = self.clock else { return self.cases[0] >= LEAD.0 };
        let now = clock();
        self.spent[usize::from(self.is_guided)] += now - self.asked.replace(now).unwrap_or(now);
        let [plain, guided] = self.spent;
        if self.sieve.is_some() {
            return true;
        } else if self.cases[0] < LEAD.0 && plain < LEAD.1 {
            return false;
        }
        let share = match self.cases[1] {
            _ if !self.seeds.is_empty() => return true,
            _ if self.pool.features == 0 => SHARES[2],
            cases if cases < 2 * self.last_gain => SHARES[0],
            _ => SHARES[1],
        };
        guided.as_secs_f64() < share * (plain + guided).as_secs_f64()
    }

    fn next_recipe(&mut self, executor: &Executor<'_>) -> Recipe {
        if self.cases[1] >= FIRST_FRESH {
            while let Some(seed) = self.seeds.pop() {
                if executor.can_play(&seed) {
                    return seed;
                }
            }
            if self.pool.features > 0 && self.bits.below(8) > 0 {
                return self.mutant();
            }
        }
        let supply = match executor.subject.generates {
            true => Supply::Drawn,
            false => Supply::Listed(self.bits.below(executor.subject.listed as u64) as usize),
        };
        Recipe { supply, choices: Choice::Group(Vec::new()) }
    }

    fn mutant(&mut self) -> Recipe {
        let (pool, bits) = (&mut self.pool, &mut self.bits);
        let parent = pool.choose(bits);
        let mut mutant = pool.entries[parent].recipe.clone();
        // The mutants of a source that `input` cannot make might be invalid, so it is set aside.
        let whole = mutant
            .choices
            .children_mut()
            .filter(|draws| mutant.supply == Supply::Content && !draws.is_empty());
        let source = whole.map(|draws| draws.remove(0));
        #[cfg(mt_fuzz)]
        let is_edited = bits.below(3) == 0
            && pool.entries[parent].comparisons.substitute(&mut mutant.choices, self.sieve, bits);
        #[cfg(not(mt_fuzz))]
        let is_edited = false;
        let edits = if is_edited { 0 } else { [1, 1, 1, 1, 2, 2, 3, 6][bits.below(8) as usize] };
        for _ in 0..edits {
            mutate(&mut mutant.choices, &pool.entries[pool.any(bits)].recipe.choices, bits);
        }
        if let (Some(source), Some(draws)) = (source, mutant.choices.children_mut()) {
            draws.insert(0, source);
        }
        mutant
    }
}

impl CaseSource for Guided<'_> {
    fn next(&mut self, executor: &mut Executor<'_>, most: u64) -> Option<Request> {
        self.is_guided = self.is_turn_of_guidance();
        if !self.is_guided {
            return self.plain.next(executor, most);
        }
        let recipe = Box::new(self.next_recipe(executor));
        let start = Start::Continued(recipe, FIRST_NUMBER + self.cases[1]);
        Some(Request { start, purpose: Purpose::Guided })
    }

    fn hear(&mut self, execution: &Execution) {
        self.cases[usize::from(self.is_guided)] += execution.streak.cases + 1;
        if !self.is_guided {
            return self.plain.hear(execution);
        }
        self.skipped += u64::from(matches!(execution.status, Status::Skipped(_)));
        let (Some(recipe), Some(feedback), None) =
            (execution.recipe(), &execution.feedback, execution.fault())
        else {
            return;
        };
        let (size, is_held) =
            (recipe.choices.size() as u64, matches!(execution.status, Status::Held));
        let cost = size + feedback.work / 16;
        let mut is_gain = self.pool.offer(recipe, (&feedback.features, is_held), cost);
        // Where valid cases are scarce, a few of each size are worth keeping for that alone.
        if is_held && 4 * self.skipped > self.cases[1] {
            let member = size.min(64) << 2 | recipe.choices.fingerprint() & 3;
            is_gain |= self.pool.offer(recipe, (&[Family::Valid.feature(member, 0.0)], true), cost);
        }
        if is_gain {
            self.last_gain = self.cases[1];
        }
    }
}
