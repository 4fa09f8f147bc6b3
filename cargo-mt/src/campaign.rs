//! Shares the cores among the relations for a given time.
//!
//! The relations take turns, each turn on a stream of its own. One that has failed takes no more,
//! which leaves its time to the others.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use mt_protocol::{Task, variable};

use crate::outcome::Outcome;
use crate::registry::Relation;
use crate::shard::Shard;
use crate::{interrupt, pool, progress};

/// The longest turn, and so the most that an interruption loses on each core.
const LONGEST_TURN: Duration = Duration::from_secs(10);
const SHORTEST_TURN: Duration = Duration::from_millis(100);

/// The time is cut so that each relation has about this many turns, if they are not too long.
const TURNS: f64 = 4.0;

pub struct Campaign<'a> {
    pub relations: &'a [Relation],
    pub variables: &'a [(String, String)],
    pub shard: Option<Shard>,
    pub jobs: usize,
    pub time: Duration,
}

#[derive(Default)]
struct RelationState {
    started: u32,
    outcome: Option<Outcome>,
    is_over: bool,
}

impl Campaign<'_> {
    /// After each turn, `keep` hears of all that relation's turns so far.
    pub fn run(&self, keep: &(dyn Fn(&Outcome) -> Result<()> + Sync)) -> Result<()> {
        let (started, bar) = (Instant::now(), progress::bar("Running", self.time.as_secs()));
        let fair = self.time.mul_f64((self.jobs as f64 / self.relations.len() as f64).min(1.0));
        let states =
            Mutex::new(Vec::from_iter(self.relations.iter().map(|_| RelationState::default())));
        let states = || states.lock().expect("no worker panicked");

        pool::on_threads(self.jobs, || {
            loop {
                interrupt::check()?;
                let left = self.time.saturating_sub(started.elapsed());
                let mut all = states();
                // Each relation has one turn, however late.
                let is_due = |state: &RelationState| {
                    !state.is_over && (state.started == 0 || left >= SHORTEST_TURN)
                };
                let due = all.iter_mut().enumerate().filter(|(_, state)| is_due(state));
                let Some((index, state)) = due.min_by_key(|(_, state)| state.started) else {
                    return Ok(());
                };
                let stream = self.shard.unwrap_or(Shard::WHOLE).part(state.started);
                let relation = &self.relations[index];
                state.started += 1;
                state.is_over = !relation.entry.divisible;
                drop(all);

                let turn = if relation.entry.divisible {
                    fair.div_f64(TURNS).min(LONGEST_TURN)
                } else {
                    fair
                };
                let turn = turn.min(left).max(SHORTEST_TURN);
                let outcome = self.take_turn(relation, stream, turn)?;
                let mut all = states();
                let state = &mut all[index];
                state.is_over |= outcome.verdict.is_failure();
                let sum = state.outcome.take().into_iter().chain([outcome]).reduce(Outcome::merge);
                keep(state.outcome.insert(sum.expect("there is a turn")))?;
                bar.set_position(started.elapsed().as_secs());
                let outcomes = || all.iter().flat_map(|state| &state.outcome);
                let (cases, failed) = (
                    outcomes().map(|outcome| outcome.cases).sum::<u64>(),
                    outcomes().filter(|outcome| outcome.verdict.is_failure()).count(),
                );
                bar.set_message(format!("{cases} cases, {failed} failed"));
            }
        })
    }

    fn take_turn(&self, relation: &Relation, stream: Shard, turn: Duration) -> Result<Outcome> {
        let job = relation.job().with(self.variables).set(variable::SHARD, stream);
        Ok(Outcome::of(&relation.entry, &job.task(Task::For(turn)).run()?)?.of_shard(self.shard))
    }
}
